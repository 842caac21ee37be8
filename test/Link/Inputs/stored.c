#include "../../Inputs/observe.h"

static int limits[2] = {10, 20};

INLINE int third(int size) { return size / 3; }

NOINLINE void run(int size) {
  int part = third(size);
  int sum = 0;
  for (int i = 0; i < size + 34; ++i)
    sum += 2;
  long level = 1;
  observe();
  level = limits[1];
  consume((long)&level);
  consume(size);
}

int main(void) { run(opaque(-30)); }

// STOP: inside
// EXPECT: up 1: part is -10
// EXPECT: up 1: sum is 8
// EXPECT: up 1: level is 1
// EXPECT: up 1: limits[0] is 10
