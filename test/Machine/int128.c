// A 128-bit integer in two registers, in one and a half, and as a constant.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void run(__int128 whole, unsigned __int128 half) {
  __int128 fixed = -((__int128)1 << 64);
  observe();
  consume(whole), consume(whole >> 64), consume(half);
}

int main(void) {
  run(((__int128)opaque(-2) << 64) + 3, ((__int128)opaque(1) << 64) + 5);
}

// STOP: inside
// EXPECT: up 1: whole is -36893488147419103229
// EXPECT: up 1: half is 0x10000000000000005 or unavailable
// EXPECT: up 1: fixed is -18446744073709551616
