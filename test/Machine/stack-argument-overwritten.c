// A tail call writes its own arguments over those of the function.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE long last(long a, long b, long c, long d, long e, long f, long g) {
  observe();
  return a + b + c + d + e + f + g;
}

NOINLINE long run(long a, long b, long c, long d, long e, long f, long g) {
  long other = opaque(g + 1);
  __attribute__((musttail)) return last(a, b, c, d, e, f, other);
}

int main(void) { consume(run(1, 2, 3, 4, 5, 6, opaque(7))); }

// STOP: inside
// EXPECT: up 1: g is 8
// EXPECT: up 2: $function is run
// EXPECT: up 2: g is 7 or unavailable
