// A branch tells the value of a dead variable in one arm, and only there.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void run(long input) {
  int status = opaque(input);
  if (status == 42) {
    observe();
    consume(1);
  }
  observe();
  consume(2);
}

int main(void) {
  run(42);
  run(43);
}

// STOP: inside 1
// EXPECT: up 1: status is 42
// STOP: inside 3
// EXPECT: up 1: status is 43 or unavailable
