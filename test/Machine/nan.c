// A NaN in a stack slot steers comparisons. gdb cannot compute one with the
// right sign and payload, so a variable that would need that is unavailable.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

volatile double wide = -__builtin_nan("0x123"), number = 2.5;
volatile float narrow = __builtin_nanf("0x45");

NOINLINE void run(double d, float f) {
  int clamped = d > 0 ? (int)d : 7;
  int unordered = f != f;
  double chosen = d < 9 ? d * 2 : 1.5;
  double doubled = d * 2;
  observe();
  wide = d, narrow = f;
}

int main(void) {
  run(wide, narrow);
  run(number, number);
}

// STOP: inside 1
// EXPECT: up 1: clamped is 7
// EXPECT: up 1: unordered is 1
// EXPECT: up 1: chosen is 1.5
// EXPECT: up 1: doubled is unavailable
// STOP: inside 2
// EXPECT: up 1: clamped is 2
// EXPECT: up 1: unordered is 0
// EXPECT: up 1: chosen is 5.0
// EXPECT: up 1: doubled is 5.0
