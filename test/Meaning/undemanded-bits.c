// Nothing uses the low bits of a variable that is outside the model.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

static long high(const long *cell) { return *cell >> 8; }

NOINLINE void run(long first, long second) {
  long packed = (first * second) ^ 0x1234;
  observe();
  consume(high(&packed));
  consume(first), consume(second);
}

int main(void) { run(opaque(3), opaque(5)); }

// STOP: call
// EXPECT: packed is 0x123b or unavailable
