// The first record that is left of a parameter is that of an assignment.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void run(_Bool flag) {
  observe();
  _Bool *pointer = &flag;
  *pointer = 0;
  consume(flag);
}

int main(void) { run(opaque(1)); }

// STOP: call
// EXPECT: flag is true or unavailable
