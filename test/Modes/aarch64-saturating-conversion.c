// FCVTZS and FCVTZU saturate, and a debugger's conversion does not.
//
// RUN: %aarch64(-fno-strict-float-cast-overflow %s)
#include "../Inputs/observe.h"

volatile long sink;
volatile double inputs[] = {1e10, -5, 7.5};

NOINLINE void convert_level(double level) {
  int clipped = (int)level;
  unsigned positive = (unsigned)level;
  sink = clipped;
  sink = positive;
  observe();
  sink = (long)(level * 2);
}

int main(void) {
  for (int index = 0; index < 3; index++)
    convert_level(inputs[index]);
}

// STOP: inside 1
// EXPECT: up 1: clipped is 2147483647 or unavailable
// EXPECT: up 1: positive is 4294967295 or unavailable
// STOP: inside 2
// EXPECT: up 1: clipped is -5
// EXPECT: up 1: positive is 0 or unavailable
// STOP: inside 3
// EXPECT: up 1: clipped is 7
// EXPECT: up 1: positive is 7
