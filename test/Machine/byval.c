// A structure that is passed in memory, and the argument that follows it.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

struct Box {
  long low, high;
  int depth;
};

NOINLINE void run(struct Box box, long a, long b, long c, long d, long e,
                  long f, long after) {
  consume(box.low + a + b + c + d + e + f + after);
  observe();
  consume(box.high);
}

int main(void) { run((struct Box){1, 2, -3}, 0, 0, 0, 0, 0, 0, 77); }

// STOP: inside
// EXPECT: up 1: box is {1, 2, -3}
// EXPECT: up 1: after is 77
