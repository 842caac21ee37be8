// Without Salvor: an unsigned 64-bit compare is salvaged as a signed DWARF
// compare, so a huge length looks small.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void check(unsigned long len) {
  int fits = len < 4096;
  observe();
  consume(len);
}
int main(void) {
  check(opaque(-8));
  check(opaque(8));
  return 0;
}

// STOP: call 1
// EXPECT: fits is 0
// STOP: call 2
// EXPECT: fits is 1
