// A dead value is computed again from operands that are still live.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

int main(void) {
  int a = opaque(-30), b = opaque(7);
  int sum = a + b;
  int product = a * b;
  int quotient = a / b;
  int shifted = a >> 2;
  unsigned high = (unsigned)a >> 28;
  int mixed = (a ^ b) & 0xff;
  consume(sum), consume(product), consume(quotient);
  consume(shifted), consume(high), consume(mixed);
  observe();
  consume(a), consume(b);
}

// STOP: inside
// EXPECT: up 1: sum is -23
// EXPECT: up 1: product is -210
// EXPECT: up 1: quotient is -4
// EXPECT: up 1: shifted is -8
// EXPECT: up 1: high is 15
// EXPECT: up 1: mixed is 229
