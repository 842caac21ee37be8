// A test of some bits, or of floats, does not tell the whole value.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE double negate(long value) { return -(double)opaque(value); }

int main(void) {
  long wide = opaque(0x500000000);
  if ((int)wide == 0)
    observe();
  double zero = negate(0);
  if (zero == 0)
    observe();
}

// STOP: inside 1
// EXPECT: up 1: wide is 0x500000000 or unavailable
// STOP: inside 2
// EXPECT: up 1: zero is -0.0 or unavailable
