// Each frame of a recursion has its own entry value.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void descend(int depth) {
  if (depth)
    descend(depth - 1);
  else
    observe();
  consume(0);
  __asm__ volatile("");
}

int main(void) { descend(3); }

// STOP: inside
// EXPECT: up 1: depth is 0
// EXPECT: up 2: depth is 1
// EXPECT: up 3: depth is 2
// EXPECT: up 4: depth is 3
