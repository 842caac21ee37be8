// Without Salvor: a local computed from a parameter is lost once the register
// is reused, though the parameter itself is still shown.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void run(long size) {
  long padded = size + 15;
  long twice = size * 2;
  consume(padded);
  observe();
  consume(0);
}
int main(void) {
  run(100);
  run(7);
  return 0;
}

// STOP: call 1
// EXPECT: size is 100
// EXPECT: padded is 115
// EXPECT: twice is 200
// STOP: call 2
// EXPECT: size is 7
// EXPECT: padded is 22
// EXPECT: twice is 14
