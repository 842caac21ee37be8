// A call that is made from an inlined frame passes on its function's entry value.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void leaf(long c) {
  consume(c);
  observe();
  consume(0);
}

INLINE void inner(long b) { leaf(b + 1); }
INLINE void outer(long a) { inner(a + 1); }

NOINLINE void run(long argument) {
  long other = opaque(1000);
  consume(other);
  outer(argument);
  consume(other);
}

NOINLINE void forget(long argument) {
  outer(argument);
  consume(opaque(1000) + opaque(1));
}

int main(void) {
  long kept = opaque(10);
  run(kept);
  forget(kept);
  consume(kept);
}

// STOP: inside 1
// EXPECT: up 1: c is 12
// STOP: inside 2
// EXPECT: up 1: c is 12
// EXPECT: up 2: b is 11
// EXPECT: up 3: a is 10
