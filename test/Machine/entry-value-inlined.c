// Inlined frames get entry values from the real caller's registers and slots,
// not from those of the function that they were inlined into.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

INLINE void inner(long c, double z) {
  observe();
  consume(0);
}

INLINE void middle(long b, double y) {
  observe();
  inner(b + 1, y);
}

INLINE void outer(long a, double x) {
  observe();
  middle(a + 1, x);
}

NOINLINE void run(long argument, double real) {
  consume(argument + (long)real);
  // This takes over the register in which main keeps the argument.
  long other = opaque(1000);
  outer(argument, real);
  consume(other);
}

int main(void) {
  long kept = opaque(10);
  double spilled = opaque(5) / 2.0;
  run(kept, spilled);
  consume(kept + (long)(spilled * opaque(1)));
}

// STOP: inside 1
// EXPECT: up 1: a is 10
// EXPECT: up 1: x is 2.5
// STOP: inside 2
// EXPECT: up 1: b is 11
// EXPECT: up 1: y is 2.5
// STOP: call 3
// EXPECT: c is 12
// STOP: inside 3
// EXPECT: up 1: c is 12
// EXPECT: up 1: z is 2.5
// EXPECT: up 2: b is 11
// EXPECT: up 3: a is 10
// EXPECT: up 4: argument is 10
