// A handler sees the values from the time of the throw.
//
// RUN: %salvor c++ -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE long fail_on(long value) {
  if (opaque(value) == 2)
    throw 5;
  return value;
}

NOINLINE void run(long argument) {
  long kept = opaque(argument + 23);
  long step = 0;
  try {
    step = fail_on(1);
    step = fail_on(2) + 10;
  } catch (int code) {
    observe();
    consume(kept + step);
  }
}

int main() { run(7); }

// STOP: inside
// EXPECT: up 1: argument is 7
// EXPECT: up 1: kept is 30
// EXPECT: up 1: step is 1
// EXPECT: up 1: code is 5 or unavailable
