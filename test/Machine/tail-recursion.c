// After a round of tail calls, the caller's argument is no longer the function's.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

void odd(long count);

NOINLINE void even(long count) {
  if (opaque(count) > 0)
    return odd(opaque(count - 1));
  observe();
  consume(0);
}

NOINLINE void odd(long count) { even(count - 1); }

int main(void) { even(4); }

// STOP: inside
// EXPECT: up 1: count is 0 or unavailable
