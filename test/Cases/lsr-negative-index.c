// Without Salvor: LSR recovers the index by dividing a zero-extended 32-bit
// induction variable, which fails while the index is negative.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

volatile int out;
NOINLINE void walk(void) {
  for (int i = -2; i < 50; i++) {
    observe();
    out = i * 12;
  }
}
int main(void) {
  walk();
  return 0;
}

// STOP: call 1
// EXPECT: i is -2
// STOP: call 2
// EXPECT: i is -1
// STOP: call 3
// EXPECT: i is 0
// STOP: call 4
// EXPECT: i is 1
