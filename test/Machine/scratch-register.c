// A scratch register counts on a call instruction, but not inside the call.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

int main(void) {
  long result = opaque(41);
  observe();
}

// STOP: call
// EXPECT: result is 41
// STOP: inside
// EXPECT: up 1: result is unavailable
