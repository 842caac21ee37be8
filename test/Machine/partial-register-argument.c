// An instruction writes a part of an argument register. The call site must not
// give that part for the whole.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

typedef float Pair __attribute__((vector_size(8)));
volatile long sink;
volatile Pair pair_sink = {1, 2};
volatile float float_sink;
static const unsigned char table[4] = {0x11, 0x22, 0x33, 0x44};

NOINLINE void take_word(unsigned long word) {
  sink = word;
  observe();
  sink = 2;
}

NOINLINE void take_pair(Pair pair) {
  pair_sink = pair;
  observe();
  sink = 2;
}

NOINLINE void take_floats(float single, double wide) {
  float_sink = single + wide;
  observe();
  sink = 2;
}

NOINLINE void run(unsigned long word, unsigned long index) {
  take_word((word & ~0xffUL) | table[index]);
  take_word(index + 0x100000000);
  Pair pair = pair_sink;
  pair[0] = 5;
  take_pair(pair);
  take_floats(1.5f, 2.25);
  sink = index;
}

int main(int argc, char **argv) { run(0x1234567800UL + argc, argc); }

// STOP: inside 1
// EXPECT: up 1: word is 0x1234567822 or unavailable
// STOP: inside 2
// EXPECT: up 1: word is 0x100000001
// STOP: inside 3
// EXPECT: up 1: pair is {5, 2} or unavailable
// STOP: inside 4
// EXPECT: up 1: single is 1.5
// EXPECT: up 1: wide is 2.25
