// Without Salvor: instcombine shrinks the constant of an operation to the bits
// that are used, changing the variable.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE unsigned mix(unsigned v) {
  unsigned flags = v ^ 0xff00ff0f;
  unsigned biased = v + 0x10003;
  observe();
  consume(v);
  return (flags & 0xff) * (biased & 0x3f);
}
int main(void) {
  consume(mix(opaque(0x1234)));
  return 0;
}

// STOP: call 1
// EXPECT: flags is 4278250811
// EXPECT: biased is 70199
