// Floats are read from registers, slots and callers, and are recomputed exactly.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void run(double x, float y) {
  double scaled = x * 0.1;
  float sum = y + 0.2F;
  double widened = y / 2.0;
  consume(scaled), consume(sum), consume(widened);
  observe();
  consume(x);
}

int main(void) { run(3, 0.1F); }

// STOP: inside
// EXPECT: up 1: x is 3.0
// EXPECT: up 1: y is 0.1
// EXPECT: up 1: scaled is 0.30000000000000004
// EXPECT: up 1: sum is 0.3
// EXPECT: up 1: widened is 0.05000000074505806
