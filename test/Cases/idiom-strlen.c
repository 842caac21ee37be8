// Without Salvor: a scanning loop turned into strlen leaves the cursor and
// count at their start values.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE long measure(const char *s) {
  const char *p = s;
  long len = 0;
  while (*p) {
    p++;
    len++;
  }
  observe();
  consume((long)s);
  return len;
}
int main(void) {
  consume(measure((const char *)opaque((long)"hello")));
  return 0;
}

// STOP: call 1
// EXPECT: len is 5
// EXPECT: p - s is 5
