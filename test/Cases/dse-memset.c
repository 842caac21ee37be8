// Without Salvor: after a memset is shortened, elements that it no longer
// writes show old stack contents.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

#include <string.h>

NOINLINE void send(long *r) {
  consume(r[opaque(0)]);
  opaque((long)r);
}
NOINLINE void dirty(void) {
  long junk[40];
  for (int i = 0; i < 40; i++)
    junk[i] = opaque(77);
  send(junk);
}
NOINLINE void run(long n) {
  long v[16];
  memset(v + 4, 0, 12 * sizeof(long));
  observe();
  memset(v, 1, 10 * sizeof(long));
  send(v);
}
int main(void) {
  dirty();
  run(opaque(1));
  return 0;
}

// STOP: call 1
// EXPECT: v[4] is 0
// EXPECT: v[8] is 0
// EXPECT: v[9] is 0
// EXPECT: v[15] is 0
