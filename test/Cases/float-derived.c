// Without Salvor: floating-point arithmetic and conversions are never salvaged.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE double run(double x, long n) {
  double half = x * 0.5;
  double neg = -x;
  double real = n;
  float small = x;
  observe();
  consume(n);
  return x;
}
int main(void) {
  consume(run(opaque(5), opaque(3)));
  return 0;
}

// STOP: call 1
// EXPECT: half is 2.5
// EXPECT: neg is -5
// EXPECT: real is 3
// EXPECT: small is 5
