// Without Salvor: a signed 32-bit compare is done on the zero-extended
// register, so a negative status is not negative.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void check(int status, int limit) {
  int failed = status < 0;
  int over = status > limit;
  observe();
  consume(status);
  consume(limit);
}
int main(void) {
  check(opaque(-2), opaque(5));
  check(opaque(7), opaque(5));
  return 0;
}

// STOP: call 1
// EXPECT: failed is 1
// EXPECT: over is 0
// STOP: call 2
// EXPECT: failed is 0
// EXPECT: over is 1
