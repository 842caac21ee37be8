// gdb stops in every copy of an unrolled line.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void run(long base) {
  for (int index = 0; index < 4; index++)
    consume(base + index); // MARK: body
  consume(base);
  consume(0);
}

int main(void) { run(opaque(10)); }

// STOP: @body 1
// EXPECT: index is 0
// STOP: @body 4
// EXPECT: index is 3
