// Without Salvor: after a callee writes a local through a pointer, the debugger
// shows the value from before the call because a later store was deleted.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void fill(int *p) { *p = opaque(50); }
NOINLINE void run(void) {
  int level = 1;
  fill(&level);
  observe();
  consume(level);
  level = 2;
  observe();
  consume(0);
}
int main(void) {
  run();
  return 0;
}

// STOP: call 1
// EXPECT: level is 50
// STOP: call 2
// EXPECT: level is 2
