// Without Salvor: dead-argument elimination removes an unused parameter that is
// the same constant at every call.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE static void log_at(long level, long value) {
  observe();
  consume(value);
}
int main(void) {
  log_at(42, opaque(1));
  log_at(42, opaque(2));
  return 0;
}

// STOP: call 1
// EXPECT: level is 42
// EXPECT: value is 1
// STOP: call 2
// EXPECT: level is 42
// EXPECT: value is 2
