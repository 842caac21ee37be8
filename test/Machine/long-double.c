// The x87 stack is not followed, and its values are never misread.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void run(long double x) {
  long double twice = x * 2;
  long double fixed = 1.5L;
  observe();
  consume(twice * opaque(1));
}

int main(void) { run(2.25L); }

// STOP: inside
// EXPECT: up 1: (double)x is 2.25 or unavailable
// EXPECT: up 1: (double)twice is 4.5 or unavailable
// EXPECT: up 1: (double)fixed is 1.5 or unavailable
