// The functions that the link inlines into program.c, or drops a parameter of.
#include "../../Inputs/observe.h"

static const char *const names[] = {"library", "unused"};
struct Limits {
  int low, high;
} limits = {3, 4};

void report(int third, long *level) {
  const char *const *name = names;
  _Bool is_negative = third < 0;
  *level = 2;
  consume((long)names);
  observe();
  *level = 3;
}

int scale(int size) { return size / 3; }

NOINLINE void finish(long kept, long dropped) {
  consume(kept);
  observe();
  consume(0);
}
