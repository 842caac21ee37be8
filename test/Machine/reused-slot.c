// A slot that is given to another value no longer stands for the first.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE double half(long value) { return opaque(value) / 2.0; }

int main(void) {
  double first = half(3);
  observe();
  consume(first);
  double second = half(5);
  observe();
  consume(second);
}

// STOP: inside 1
// EXPECT: up 1: first is 1.5
// STOP: inside 2
// EXPECT: up 1: first is 1.5 or unavailable
// EXPECT: up 1: second is 2.5
