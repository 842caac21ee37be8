// Without Salvor: globalopt splits a static array and the elements that never
// change read as optimized out or as a synthetic pointer.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

static int limits[4] = {10, 20, 30, 40};
NOINLINE void bump(void) { limits[1] += opaque(1); }
int main(void) {
  bump();
  observe();
  consume(limits[1] + limits[3]);
  return 0;
}

// STOP: call 1
// EXPECT: limits[0] is 10
// EXPECT: limits[1] is 21
// EXPECT: limits[2] is 30
// EXPECT: limits[3] is 40
