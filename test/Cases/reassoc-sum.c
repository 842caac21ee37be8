// Without Salvor: partial sums are lost when the additions are regrouped.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE long total(long a, long b, long c, long d) {
  long first = d + c;
  long second = first + b;
  observe();
  long all = second + a;
  consume(a);
  consume(b);
  consume(c);
  consume(d);
  return all;
}
int main(void) {
  consume(total(opaque(1), opaque(20), opaque(300), opaque(4000)));
  return 0;
}

// STOP: call 1
// EXPECT: first is 4300
// EXPECT: second is 4320
