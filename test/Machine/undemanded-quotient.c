// Instruction selection leaves out the top bit of a quotient, which its one
// user shifts away.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

long total = 5;

int main(void) {
  unsigned third = total / -3;
  observe();
  consume((int)(third << 3));
}

// STOP: inside
// EXPECT: up 1: third is 4294967295 or unavailable
