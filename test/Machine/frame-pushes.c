// Arguments that are pushed move the stack pointer away from the slots.
//
// RUN: %salvor cc -Os -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -Os -g %s
#include "../Inputs/observe.h"

NOINLINE void many(long a, long b, long c, long d, long e, long f, long g,
                   long h) {
  observe();
  consume(a + b + c + d + e + f + g + h);
}

int main(void) {
  double spilled = opaque(5) / 2.0;
  consume(spilled);
  many(1, 2, 3, 4, 5, 6, 7, 8);
  observe();
  consume(spilled * opaque(1));
}

// STOP: inside 1
// EXPECT: up 1: h is 8
// EXPECT: up 2: spilled is 2.5
// STOP: inside 2
// EXPECT: up 1: spilled is 2.5
