// Without Salvor: merging two nested conditions into one branch shows the
// assignment between them on a path that never ran it.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void run(long a, long b) {
  int checked = 0;
  if (a > 0) {
    checked = 1;
    if (b > 0)
      consume(b);
  }
  observe();
  consume(a + b);
}
int main(void) {
  run(opaque(0), opaque(1));
  run(opaque(1), opaque(0));
  run(opaque(1), opaque(1));
  return 0;
}

// STOP: call 1
// EXPECT: checked is 0
// STOP: call 2
// EXPECT: checked is 1
// STOP: call 3
// EXPECT: checked is 1
