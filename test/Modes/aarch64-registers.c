// Instructions and calls that touch more, or less, than one whole register.
//
// RUN: %aarch64(-O3 %s)
// RUN: llvm-objdump -d %t.o | FileCheck %s
// CHECK-DAG: ldp x{{[0-9]+}}, x{{[0-9]+}}, [x0]
// CHECK-DAG: ld2
#include "../Inputs/observe.h"
#include <arm_neon.h>

// Both halves of a pair have their own value.
NOINLINE void pair(long *words) {
  long second = words[1];
  long first = words[0];
  observe();
  consume(first * second);
}

// The caller counts on x0 after this call, but cannot during it.
NOINLINE long *same(long *words) {
  observe();
  return words;
}

NOINLINE void keeps(long **table) {
  long *words = *table;
  *table = 0;
  consume(*same(words));
}

// A tuple overwrites the registers of two arguments.
NOINLINE void tuple(double low, double high, double *out) {
  out[4] = low, out[5] = high;
  __asm__ volatile("" ::: "memory");
  float64x2x2_t both = vld2q_f64(out);
  vst1q_f64(out, both.val[0] * both.val[1]);
  observe();
  consume(0);
}

// These become parts of one global, after the optimizer.
static long left, right;

NOINLINE void merged(long step) {
  long *chosen = &right;
  long old = right;
  left += step, right += 2 * step;
  observe();
  consume(left + *chosen + old);
}

int main(void) {
  long words[] = {3, 4};
  long *table = words;
  double reals[6] = {5, 6, 7, 8};
  pair(words);
  keeps(&table);
  tuple(1.5, 2.5, reals);
  merged(opaque(10));
  merged(opaque(1));
}

// STOP: inside 1
// EXPECT: up 1: first is 3
// EXPECT: up 1: second is 4
// STOP: inside 2
// EXPECT: up 2: words[1] is 4 or unavailable
// STOP: call 3
// EXPECT: low is 1.5
// EXPECT: high is 2.5
// STOP: inside 5
// EXPECT: up 1: old is 20
// EXPECT: up 1: *chosen is 22
// EXPECT: up 1: left is 11
