// The code after an asm goto has not run when it jumps.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

int main(void) {
  long value = opaque(1);
  asm goto("add $10, %0; jmp %l[jumped]" : "+r"(value) : : : jumped);
  value = opaque(2);
  consume(value);
  return 0;
jumped:
  observe();
  consume(value);
}

// STOP: call
// EXPECT: value is 11 or unavailable
// STOP: inside
// EXPECT: up 1: value is 11 or unavailable
