// The loop is unswitched and unrolled, and then the last call of both copies is
// sunk into their join, past the markers of the final increment.
//
// RUN: %salvor cc -O3 -g %s %observe -o %t
// RUN: %check-gdb %s %t
#include "../Inputs/observe.h"

long total = 5;

NOINLINE int run(int mode) {
  unsigned round = 0;
  for (; round != 2; ++round) {
    if (mode > 8)
      total = 0;
    observe();
  }
  return 7;
}

int main(void) { run(opaque(5)); }

// STOP: inside 1
// EXPECT: up 1: round is 0
// STOP: inside 2
// EXPECT: up 1: round is 1 or unavailable
