// Without Salvor: after a vectorized loop the index and the sum are
// unavailable, though the sum is about to be returned.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

int data[64];
NOINLINE long sum(int n) {
  int i, acc = 0;
  for (i = 0; i < n; i++)
    acc += data[i];
  observe();
  consume(n);
  return acc;
}
int main(void) {
  for (int i = 0; i < 64; i++)
    data[i] = opaque(i);
  consume(sum(opaque(32)));
  consume(sum(opaque(35)));
  return 0;
}

// STOP: call 1
// EXPECT: i is 32
// EXPECT: acc is 496
// STOP: call 2
// EXPECT: i is 35
// EXPECT: acc is 595
