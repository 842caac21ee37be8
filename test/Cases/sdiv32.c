// Without Salvor: signed 32-bit division is salvaged without sign-extending the
// dividend.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void split(int delta) {
  int third = delta / 3;
  observe();
  consume((unsigned)delta);
}
int main(void) {
  split(opaque(0xffffffe2));
  split(opaque(30));
  return 0;
}

// STOP: call 1
// EXPECT: third is -10
// STOP: call 2
// EXPECT: third is 10
