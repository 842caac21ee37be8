// The iteration count follows from a counter that wraps, by the modular inverse
// of its step. An even step determines fewer bits of the count.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void draw_with_odd_step(unsigned long state, int remaining) {
  int draw_count = 0;
  while (opaque(remaining--)) {
    state += 0x9E3779B97F4A7C15ul;
    draw_count++;
    consume(state ^ (state >> 31));
    observe();
  }
}

NOINLINE void draw_with_even_step(unsigned long state, int remaining) {
  int draw_count = 0;
  while (opaque(remaining--)) {
    state += 0x4000000000000000ul;
    draw_count++;
    consume(state ^ (state >> 31));
    observe();
  }
}

int main(void) {
  draw_with_odd_step(opaque(1), opaque(4));
  draw_with_even_step(opaque(1), opaque(6));
}

// STOP: call 4
// EXPECT: draw_count is 4
// STOP: call 10
// EXPECT: draw_count is 6 or unavailable
