// A program that needs location lists, base types, procedures and call sites.

#include "../../Inputs/observe.h"

long table[2] = {3, 4};

INLINE void inner(int third, double half) {
  long *first = table;
  consume((long)table);
  observe();
}

NOINLINE void run(int size, double real) {
  int third = size / 3;
  double half = real * 0.5;
  consume(third), consume(half);
  inner(third, half);
  consume(0);
}

NOINLINE void forward(int size) { run(size - 1, 5); }

void unused(long value) {
  forward(opaque(value + 1));
  consume(value);
}

int main(void) { forward(-29); }

// STOP: inside
// EXPECT: up 1: third is -10
// EXPECT: up 1: half is 2.5
// EXPECT: up 1: first[1] is 4
// EXPECT: up 2: size is -30
// EXPECT: up 3: $function is forward
