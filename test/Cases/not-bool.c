// Without Salvor: negating a bool is described with a full-width NOT, so it
// shows 254 for false (which tests as true) and 255 for true.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void route(_Bool busy) {
  _Bool idle = !busy;
  observe();
  consume(busy);
}
int main(void) {
  route(opaque(1));
  route(opaque(0));
  return 0;
}

// STOP: call 1
// EXPECT: idle is false
// STOP: call 2
// EXPECT: idle is true
