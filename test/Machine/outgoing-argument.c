// A callee owns its arguments on the stack, even if it writes no other memory.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE long last(long a, long b, long c, long d, long e, long f, long g) {
  return a + b + c + d + e + f + g; // MARK: last
}

NOINLINE long pass(long a, long b, long c, long d, long e, long f, long g) {
  __attribute__((musttail)) return last(a, b, c, d, e, f, g + 1);
}

int main(void) {
  long value = opaque(5);
  consume(pass(0, 0, 0, 0, 0, 0, value));
}

// STOP: @last
// EXPECT: up 2: $function is main
// EXPECT: up 2: value is 5 or unavailable
