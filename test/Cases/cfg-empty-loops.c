// Without Salvor: an assignment between two empty loops is dropped with its
// block and the first value stays visible.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void run(void) {
  int phase = 10;
  consume(0);
  for (int i = 0; i < 2; i++) {
  }
  if ((phase = 0))
    consume(1);
  else
    for (int j = 0; j < 2; j++) {
    }
  observe();
  consume(2);
}
int main(void) {
  run();
  return 0;
}

// STOP: call 1
// EXPECT: phase is 0
