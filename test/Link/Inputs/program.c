// What a debugger must show when this file is linked with library.c.
#include "../../Inputs/observe.h"

extern struct Limits {
  int low, high;
} limits;
void report(int third, long *level);
int scale(int size);
void finish(long kept, long dropped);

// The link renames one of the two.
static const char *const names[] = {"program", "unused"};

NOINLINE void run(int size) {
  const char *const *name = names;
  int third = scale(size);
  int half = size / 2;
  int found = 0;
  for (int i = 0; i < 8; ++i)
    if (opaque(i) == 5) {
      found = 1;
      break;
    }
  long level = 1;
  limits.high = size;
  report(third - 1, &level);
  consume((long)names);
  finish(size, size + 1);
  consume(size);
}

int main(void) {
  run(opaque(-30));
  return 0;
}

// STOP: inside 1
// EXPECT: up 1: third is -11
// EXPECT: up 1: is_negative is true
// EXPECT: up 1: *name is "library" or unavailable
// EXPECT: up 2: third is -10
// EXPECT: up 2: level is 2
// EXPECT: up 2: *name is "program"
// EXPECT: up 2: found is 1 or unavailable
// EXPECT: up 2: limits.low is 3 or unavailable
// EXPECT: up 2: limits.high is -30 or unavailable
// STOP: inside 2
// EXPECT: up 1: kept is -30
// EXPECT: up 1: dropped is -29 or unavailable
// EXPECT: up 2: level is 3
