// A variable follows its value into the register that outlives a call.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

int main(void) {
  long first = opaque(41);
  long second = first;
  observe();
  consume(second);
}

// STOP: call
// EXPECT: first is 41
// STOP: inside
// EXPECT: up 1: first is 41
// EXPECT: up 1: second is 41
