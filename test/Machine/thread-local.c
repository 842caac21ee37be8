// Finding a thread-local is a call, and its address is not a constant.
//
// RUN: %salvor cc -O2 -fPIC -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -fPIC -g %s
#include "../Inputs/observe.h"

_Thread_local long mine = 5;

NOINLINE void run(long argument) {
  long *pointer = &mine;
  long loaded = mine;
  mine = loaded + argument;
  observe();
  consume(*pointer);
}

int main(void) { run(7); }

// STOP: call
// EXPECT: argument is 7
// EXPECT: *pointer is 12
// EXPECT: loaded is 5 or unavailable
