// A dead value is worked out from a live result, unless that has lost bits.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

int main(void) {
  long added = opaque(100);
  long sum = added + 5;
  consume(sum);
  unsigned flipped = opaque(0xfffffff0);
  unsigned mask = flipped ^ 0x55;
  consume(mask);
  unsigned long tripled = opaque(-7);
  unsigned long product = tripled * 3;
  consume(product);
  unsigned long halved = opaque(9);
  unsigned long half = halved >> 1;
  consume(half);
  observe();
  consume(sum), consume(mask), consume(product), consume(half);
}

// STOP: inside
// EXPECT: up 1: added is 100
// EXPECT: up 1: flipped is 0xfffffff0
// EXPECT: up 1: tripled is 0xfffffffffffffff9
// EXPECT: up 1: halved is 9 or unavailable
