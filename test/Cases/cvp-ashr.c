// Without Salvor: correlated propagation turns an arithmetic shift into a
// logical one, which is wrong for the negative input whose result is unused.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE long scale(long v) {
  long quarter = v >> 2;
  long r = v >= 0 ? quarter : 77;
  observe();
  consume(v);
  return r;
}
int main(void) {
  consume(scale(opaque(-40)));
  consume(scale(opaque(40)));
  return 0;
}

// STOP: call 1
// EXPECT: quarter is -10
// STOP: call 2
// EXPECT: quarter is 10
