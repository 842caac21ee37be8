// lldb adds offsets in 64 bits on 32-bit Arm. Operations that read the sign or
// the high bits of a word must not see the carry.
//
// RUN: %arm(%s)
// RUN: %clang --target=armv7-linux-gnueabihf -static -fuse-ld=lld \
// RUN:   %S/../Inputs/observe.c %t.o -o %t
// RUN: %check-lldb %s %t
#include "../Inputs/observe.h"

volatile int sink;
volatile int input_number = -9, input_count = 2;

NOINLINE void derive_values(int number, unsigned count) {
  int third = number / 3;
  int remainder = (number - 2) % 4;
  int half = number >> 1;
  unsigned high_bits = (count - 5) >> 28;
  unsigned quotient = (count - 5) / (count + 5);
  unsigned modulus = (count - 5) % 0x80000000U + (count - 5) % (count + 5);
  int is_negative = number < 0;
  int is_below = count - 5 < number + 9U;
  int is_zero = number + 9 == 0;
  int narrow = (signed char)(count - 5) >> 1;
  unsigned char top = (count - 5) >> 24;
  long long product = (long long)number * 100000;
  observe();
  sink = number;
  sink = count;
}

int main(void) { derive_values(input_number, input_count); }

// STOP: inside
// EXPECT: up 1: third is -3
// EXPECT: up 1: remainder is -3
// EXPECT: up 1: half is -5
// EXPECT: up 1: high_bits is 15
// EXPECT: up 1: quotient is 613566756
// EXPECT: up 1: modulus is 2147483646
// EXPECT: up 1: is_negative is 1
// EXPECT: up 1: is_below is 0
// EXPECT: up 1: is_zero is 1
// EXPECT: up 1: narrow is -2
// EXPECT: up 1: top is 255
// EXPECT: up 1: product is -900000
