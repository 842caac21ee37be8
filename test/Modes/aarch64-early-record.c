// Instruction selection puts the record of the last assignment behind its
// operand, in front of the call.
//
// RUN: %aarch64(%s)
#include "../Inputs/observe.h"

NOINLINE long run(long size, long other) {
  long half = other / 2;
  consume(half);
  observe();
  long *chosen = other < 6 ? &size : &size;
  *chosen = half;
  return opaque(size) + 1;
}

int main(void) { return run(opaque(2), opaque(14)) != 8; }

// STOP: inside
// EXPECT: up 1: size is 2 or unavailable
// EXPECT: up 1: half is 7
