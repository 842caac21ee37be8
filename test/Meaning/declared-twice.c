// clang declares the index of an OpenMP simd loop twice. The first copy keeps
// the start value.
//
// RUN: %salvor cc -O2 -g -fopenmp-simd %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g -fopenmp-simd %s
#include "../Inputs/observe.h"

NOINLINE void scale_samples(long *samples, int first, int last) {
#pragma omp simd
  for (int position = first; position < last; position++) {
    samples[position] = opaque(position) * 2;
    observe();
  }
}

int main(void) {
  long samples[8];
  scale_samples(samples, opaque(2), opaque(6));
  consume(samples[3]);
}

// STOP: call 2
// EXPECT: position is 3
// STOP: call 4
// EXPECT: position is 5
