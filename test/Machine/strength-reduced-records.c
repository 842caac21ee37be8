// With IR that is already optimized, as in LTO, there are only LLVM's records.
// Strength reduction rewrites that of i rightly, and those of j and k wrongly.
//
// RUN: %clang -O2 -g -S -emit-llvm %s -o %t.ll
// RUN: %salvor cc -O2 -Xclang -disable-llvm-passes %t.ll %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %same-code -O2 -Xclang -disable-llvm-passes %t.ll
// RUN: %clang -O2 -Xclang -disable-llvm-passes %t.ll %observe -o %t.stock
// RUN: not %check-gdb %s %t.stock
#include "../Inputs/observe.h"

long data[60];

NOINLINE void run(long *p, long n) {
  for (long i = 0; i < n; i++) {
    long j = i + 3;
    long k = i * 5;
    observe();
    consume(p[i * 3]);
  }
  consume(n);
}

int main(void) { run(data, opaque(20)); }

// STOP: call 3
// EXPECT: i is 2
// EXPECT: j is 5 or unavailable
// EXPECT: k is 10 or unavailable
