// An entry value is traced through callers that have lost it too.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void third(long c) {
  consume(c);
  observe();
  consume(0);
}

NOINLINE void second(long b) {
  third(b * 2);
  consume(0);
}

NOINLINE void first(long a) {
  second(a + 1);
  consume(0);
}

int main(void) {
  long kept = opaque(10);
  first(kept);
  consume(kept);
}

// STOP: inside
// EXPECT: up 1: c is 22
// EXPECT: up 2: b is 11
// EXPECT: up 3: a is 10
