// Locals are computed from arguments that only the caller still knows.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void run(int width, long height) {
  long area = width * height;
  int margin = width - 50;
  consume(area), consume(margin);
  observe();
  consume(0);
}

int main(void) { run(-6, 7); }

// STOP: inside
// EXPECT: up 1: width is -6
// EXPECT: up 1: height is 7
// EXPECT: up 1: area is -42
// EXPECT: up 1: margin is -56
