// Without Salvor: after a loop becomes memset, its index and cursor are
// unavailable.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

char buf[64];
NOINLINE void clear(long n) {
  long i = 0;
  char *p = buf;
  while (i < n) {
    *p++ = 0;
    i++;
  }
  observe();
  consume(n);
}
int main(void) {
  clear(opaque(40));
  return 0;
}

// STOP: call 1
// EXPECT: i is 40
// EXPECT: p - buf is 40
