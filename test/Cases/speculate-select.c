// Without Salvor: when an if becomes a select, a flag set in the same arm keeps
// showing its initial value.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE long clamp(long v, long hi) {
  long out = v;
  int clipped = 0;
  if (v > hi) {
    out = hi;
    clipped = 1;
  }
  observe();
  consume(v);
  consume(hi);
  return out;
}
int main(void) {
  consume(clamp(opaque(50), opaque(9)));
  consume(clamp(opaque(5), opaque(9)));
  return 0;
}

// STOP: call 1
// EXPECT: out is 9
// EXPECT: clipped is 1
// STOP: call 2
// EXPECT: out is 5
// EXPECT: clipped is 0
