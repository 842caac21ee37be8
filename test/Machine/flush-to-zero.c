// Any file of a program can make the processor flush subnormal numbers to zero.
// A debugger that recomputes a float does not flush them.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"
#include <xmmintrin.h>

volatile float sink;

NOINLINE void scale_value(float value, float factor) {
  float scaled = value * factor;
  int is_positive = value > 0;
  sink = scaled;
  observe();
  sink = value;
  sink = factor;
}

int main(void) {
  _mm_setcsr(_mm_getcsr() | 0x8040);
  scale_value(0x1p-140f, 0x1p40f);
  scale_value(0x1p-100f, 0x1p-40f);
  scale_value(3, 0.5f);
}

// STOP: inside 1
// EXPECT: up 1: scaled is 0 or unavailable
// EXPECT: up 1: is_positive is 0 or unavailable
// STOP: inside 2
// EXPECT: up 1: scaled is 0 or unavailable
// STOP: inside 3
// EXPECT: up 1: scaled is 1.5
// EXPECT: up 1: is_positive is 1
