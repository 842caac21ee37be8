// Without Salvor: select, min, max, abs and unsigned division are never
// salvaged.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void run(long a, long b) {
  long lo = a < b ? a : b;
  long mag = a < 0 ? -a : a;
  long pick = b & 1 ? 10 : 20;
  unsigned long pages = (unsigned long)b / 10;
  unsigned long rest = (unsigned long)b % 10;
  observe();
  consume(a);
  consume(b);
}
int main(void) {
  run(opaque(-4), opaque(37));
  return 0;
}

// STOP: call 1
// EXPECT: lo is -4
// EXPECT: mag is 4
// EXPECT: pick is 10
// EXPECT: pages is 3
// EXPECT: rest is 7
