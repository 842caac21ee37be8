// Without Salvor: correlated propagation drops a mask that only matters out of
// range and the variable shows the unmasked value.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE unsigned slot(unsigned n) {
  unsigned low = n & 15;
  unsigned r = n < 16 ? low : 99;
  observe();
  consume(n);
  return r;
}
int main(void) {
  consume(slot(opaque(35)));
  consume(slot(opaque(3)));
  return 0;
}

// STOP: call 1
// EXPECT: low is 3
// STOP: call 2
// EXPECT: low is 3
