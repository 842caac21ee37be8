// Without Salvor: an arithmetic shift of a negative int shifts in zeros from
// the upper register half.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void scale(int fixed) {
  int whole = fixed >> 8;
  observe();
  consume((unsigned)fixed);
}
int main(void) {
  scale(opaque(0xfffffc00));
  scale(opaque(1024));
  return 0;
}

// STOP: call 1
// EXPECT: whole is -4
// STOP: call 2
// EXPECT: whole is 4
