// Without Salvor: a flag set just before break keeps showing its initial value
// after the loop.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE long find(const long *v, long n, long key) {
  int found = 0;
  long i;
  for (i = 0; i < n; i++)
    if (opaque(v[i]) == key) {
      found = 1;
      break;
    }
  observe();
  consume(n);
  return i;
}
int main(void) {
  long v[3] = {4, 5, 6};
  consume(find(v, opaque(3), 5));
  consume(find(v, opaque(3), 9));
  return 0;
}

// STOP: call 1
// EXPECT: found is 1
// STOP: call 2
// EXPECT: found is 0
