// Without Salvor: a constant local table replaced by its read-only initializer
// has no location.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void run(long i) {
  int days[6] = {31, 28, 31, 30, 31, 30};
  observe();
  consume(days[i]);
}
int main(void) {
  run(opaque(1));
  return 0;
}

// STOP: call 1
// EXPECT: days is {31, 28, 31, 30, 31, 30}
