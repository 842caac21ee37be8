// A debugger rounds to nearest, so it cannot repeat arithmetic in another mode.
//
// RUN: %salvor cc -O2 -frounding-math -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -frounding-math -g %s
#include "../Inputs/observe.h"

#include <xmmintrin.h>

int main(void) {
  _MM_SET_ROUNDING_MODE(_MM_ROUND_UP);
  double one = opaque(1);
  double third = one / 3;
  consume(third);
  observe();
  consume(one);
}

// STOP: inside
// EXPECT: up 1: one is 1.0
// EXPECT: up 1: third is 0.33333333333333337 or unavailable
