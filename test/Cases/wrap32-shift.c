// Without Salvor: a 32-bit multiply is not wrapped before the following shift,
// so a hash bucket shows extra bits.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void hash(unsigned key) {
  unsigned bucket = (key * 40503u) >> 24;
  observe();
  consume(key);
}
int main(void) {
  hash(opaque(123456789));
  hash(opaque(1000));
  return 0;
}

// STOP: call 1
// EXPECT: bucket is 61
// STOP: call 2
// EXPECT: bucket is 2
