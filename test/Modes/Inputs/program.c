// What a debugger must show in every mode. It takes location lists, addresses
// of globals, implicit pointers and call sites.

#include "../../Inputs/observe.h"

static long table[2] = {3, 4};

INLINE void inner(int third, const long *local) {
  long *first = table;
  consume((long)table + *local);
  observe();
}

NOINLINE void run(int size, unsigned long mask) {
  int third = size / 3;
  _Bool is_large = mask > (unsigned long)size;
  long local = 7;
  for (int i = 0; i < 2; ++i)
    consume(third + i); // MARK: loop
  inner(third, &local);
  consume(mask);
  consume(0);
}

NOINLINE void forward(int size) { run(size - 1, -2); }

void unused(long value) {
  forward(opaque(value + 1));
  consume(value);
}

int main(void) {
  forward(-29);
  return 0;
}

// STOP: @loop
// EXPECT: i is 0
// STOP: inside
// EXPECT: up 1: third is -10
// EXPECT: up 1: first[1] is 4
// EXPECT: up 1: *local is 7
// EXPECT: up 2: size is -30
// EXPECT: up 2: is_large is true
// EXPECT: up 3: $function is forward
