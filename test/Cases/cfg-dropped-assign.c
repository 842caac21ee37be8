// Without Salvor: simplifycfg deletes a block holding only an assignment and
// the old constant stays visible.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void run(long n) {
  int state = 1;
  consume(n);
  if (n > 3)
    state = 2;
  observe();
  consume(n);
}
int main(void) {
  run(opaque(9));
  run(opaque(1));
  return 0;
}

// STOP: call 1
// EXPECT: state is 2
// STOP: call 2
// EXPECT: state is 1
