// A loop that is left with nothing to do leaves in its first iteration. The
// records of a variable outside the model then hold that iteration's value.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

static int peek(const int *cell) { return *cell; }
char text[] = "some words";

int main(void) {
  int count = 0;
  while (text[count])
    count++;
  observe();
  peek(&count);
}

// STOP: call
// EXPECT: count is 10 or unavailable
