// Without Salvor: a deleted loop leaves the variables at their values from
// before the loop.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE long count(long n) {
  long digits = 0, i = 0;
  for (; i < n; i++)
    digits += 3;
  observe();
  consume(n);
  return digits;
}
int main(void) {
  consume(count(opaque(7)));
  consume(count(opaque(0)));
  return 0;
}

// STOP: call 1
// EXPECT: i is 7
// EXPECT: digits is 21
// STOP: call 2
// EXPECT: i is 0
// EXPECT: digits is 0
