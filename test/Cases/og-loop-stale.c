// Without Salvor: even at -Og, a total computed by a deleted loop shows its
// value from before the loop.
//
// RUN: %salvor cc -Og -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -Og -g %s
#include "../Inputs/observe.h"

NOINLINE void run(int n) {
  long total = 0;
  for (int i = 0; i < n; i++)
    total += 2;
  observe();
  consume(n);
}
int main(void) {
  run(opaque(5));
  return 0;
}

// STOP: call 1
// EXPECT: total is 10
