// A structure that is passed in memory ends up in registers once its function is
// inlined. The arm that assigns a member is then dropped, with its record.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
#include "../Inputs/observe.h"

struct Box {
  long low, high, depth;
};

INLINE long shrink(struct Box box, long limit) {
  if (limit > 2)
    box.high = limit - 1;
  observe();
  return box.low;
}

int main(void) {
  struct Box box = {opaque(1), 20, 30};
  consume(shrink(box, opaque(8)));
}

// STOP: inside
// EXPECT: up 1: box.high is 7 or unavailable
// EXPECT: up 1: box.depth is 30
