// A 256-bit vector in a register and in a slot, and a scalar across vzeroupper.
//
// REQUIRES: avx2
//
// RUN: %salvor cc -O2 -mavx2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -mavx2 -g %s
#include "../Inputs/observe.h"

typedef long Vector __attribute__((vector_size(32)));

NOINLINE Vector run(Vector input, double scale) {
  Vector twice = input + input;
  __asm__ volatile("" : "+x"(twice));
  observe();
  return twice * (long)scale;
}

int main(void) { consume(run((Vector){1, 2, 3, opaque(4)}, 2.5)[3]); }

// STOP: call
// EXPECT: input is {1, 2, 3, 4} or unavailable
// EXPECT: scale is 2.5
// STOP: inside
// EXPECT: up 1: input is {1, 2, 3, 4} or unavailable
// EXPECT: up 1: twice is {2, 4, 6, 8}
// EXPECT: up 1: scale is 2.5
