// On 32-bit Arm a 64-bit value takes two registers, and a debugger computes with
// 32 bits. Carries, shifts and comparisons are spelled out for each half.
//
// RUN: %arm(%s)
// RUN: %arm(-mthumb %s)
// RUN: %arm(-mthumb -gdwarf-4 -O1 %s)
// RUN: %clang --target=armv7-linux-gnueabihf -O2 -g -fuse-ld=lld %s %S/../Inputs/observe.c -o %t
// RUN: not %check-gdb %s %t
#include "../Inputs/observe.h"

volatile long long sink;
volatile float ratio;

NOINLINE long long fetch(void) { return sink; }

NOINLINE void run(int size, long long total, float low, float high) {
  long long next = total + 1;
  long long doubled = total << 1;
  long long halved = total >> 4;
  _Bool is_large = total > 0xffffffffLL;
  long long widened = size;
  int third = size / 3;
  long long fetched = fetch();
  long long before = fetched - 1;
  observe();
  sink = total;
  sink = fetched;
  ratio = low;
  ratio = high;
  consume(size);
}

int main(void) {
  sink = 0x700000000;
  run(opaque(-30), opaque(0) + 0x1ffffffffLL, opaque(2), opaque(3));
}

// STOP: inside
// EXPECT: up 1: total is 8589934591
// EXPECT: up 1: next is 8589934592
// EXPECT: up 1: doubled is 17179869182
// EXPECT: up 1: halved is 536870911
// EXPECT: up 1: is_large is true
// EXPECT: up 1: widened is -30
// EXPECT: up 1: third is -10
// EXPECT: up 1: before is 30064771071
// EXPECT: up 1: low is 2.0
// EXPECT: up 1: high is 3.0
