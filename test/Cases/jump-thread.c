// Without Salvor: after jump threading an error code is unavailable on a path
// where it is a known constant.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void run(long n) {
  int err = 0;
  if (n < 0) {
    consume(n);
    err = 22;
  }
  if (err) {
    observe();
    consume(-1);
    return;
  }
  observe();
  opaque(1);
}
int main(void) {
  run(opaque(-1));
  run(opaque(5));
  return 0;
}

// STOP: call 1
// EXPECT: err is 22
// STOP: call 2
// EXPECT: err is 0
