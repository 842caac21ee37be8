// A dead 128-bit integer is recomputed from 64-bit registers, one piece at a
// time, with what crosses from one half to the other.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
// RUN: %clang -fpass-plugin=%build/test/without-splitIntoPieces.so -O2 -g %s %observe -o %t
// RUN: not %check-gdb %s %t
#include "../Inputs/observe.h"

NOINLINE void run(unsigned long a, unsigned long b) {
  unsigned __int128 carried = (unsigned __int128)a + b;
  __int128 borrowed = (__int128)b - a;
  unsigned __int128 product = (unsigned __int128)a * b;
  unsigned __int128 shifted = (unsigned __int128)a << b;
  observe();
  consume(a), consume(b);
}

int main(void) { run(opaque(-9), opaque(10)); }

// STOP: inside
// EXPECT: up 1: carried is 0x10000000000000001
// EXPECT: up 1: borrowed is -18446744073709551597
// EXPECT: up 1: product is 0x9ffffffffffffffa6
// EXPECT: up 1: shifted is 0x3ffffffffffffffdc00
