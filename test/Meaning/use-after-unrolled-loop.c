// A record after a loop names a value of the loop that nothing else uses.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void run(unsigned char late) {
  int index = 1;
  for (; index <= 4; index++)
    consume(0);
  unsigned char *pointer = &late;
  *pointer = index + 6;
  observe();
  consume(0);
}

int main(void) { run(opaque(3)); }

// STOP: call
// EXPECT: index is 5
// EXPECT: late is 11 or unavailable
