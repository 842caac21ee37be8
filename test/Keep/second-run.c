// The outer loop is unrolled. The second run of the inner one has lost the
// marker of its first value, and must not take the last of the first run.
//
// RUN: %salvor cc -O3 -g -fkeep-variables %s %observe -o %t
// RUN: %check-gdb %s %t
#include "../Inputs/observe.h"

int rounds;

static void poll(unsigned tries) {
  for (rounds = 0; rounds <= 0; ++rounds) {
    observe();
    for (tries = 0; tries <= 0; ++tries) {
    }
  }
}

int main(void) {
  for (int pass = 1; pass >= 0; --pass)
    poll(0);
}

// STOP: inside 2
// EXPECT: up 1: tries is 0 or unavailable
