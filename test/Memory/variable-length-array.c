// An array of variable length is at the stack pointer after its allocation.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void fill(long *values, int count, long first) {
  for (int index = 0; index < count; index++)
    values[index] = opaque(first + index);
}

NOINLINE long run(int count) {
  long low[count];
  long high[count + 1];
  fill(low, count, 10);
  fill(high, count + 1, 50);
  observe();
  return low[count - 1] + high[count];
}

int main(void) { consume(run(opaque(2))); }

// STOP: inside
// EXPECT: up 1: low is {10, 11}
// EXPECT: up 1: high is {50, 51, 52}
