// The second return from setjmp sees what later code has stored.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

#include <setjmp.h>

jmp_buf target;
long cell = 1;

NOINLINE void run(long argument) {
  volatile int attempts = 0;
  long before = cell;
  consume(before);
  if (setjmp(target)) {
    observe();
    consume(argument);
    return;
  }
  attempts = 1;
  cell = 2;
  longjmp(target, 1);
}

int main(void) { run(7); }

// STOP: call
// EXPECT: argument is 7
// EXPECT: attempts is 1
// EXPECT: before is 1 or unavailable
