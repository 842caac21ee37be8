// An argument whose address is taken is changed where it was passed.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void change(long *cell) { *cell += opaque(1); }

NOINLINE void run(long a, long b, long c, long d, long e, long f, long g) {
  long before = g;
  consume(a + b + c + d + e + f + before);
  change(&g);
  observe();
  consume(0);
}

int main(void) { run(1, 2, 3, 4, 5, 6, opaque(7)); }

// STOP: inside
// EXPECT: up 1: g is 8
// EXPECT: up 1: before is 7 or unavailable
