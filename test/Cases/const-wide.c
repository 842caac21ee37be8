// Without Salvor: long double and 128-bit constants have no location.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void run(void) {
  long double ld = 1.25L;
  __int128 big = -5;
  observe();
  ld = 3.5L;
  big = ((__int128)1 << 70) + 1;
  observe();
  consume(0);
}
int main(void) {
  run();
  return 0;
}

// STOP: call 1
// EXPECT: (double)ld is 1.25
// EXPECT: big is -5
// STOP: call 2
// EXPECT: (double)ld is 3.5
// EXPECT: big is 1180591620717411303425
