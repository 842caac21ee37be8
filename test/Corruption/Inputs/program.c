// Has loops, an inlined function, an aggregate and a variable in memory.
#include "../../Inputs/observe.h"

struct Range {
  long low, high;
};

static long clamp_value(long value, struct Range range) {
  long lower = value < range.low ? range.low : value;
  return lower > range.high ? range.high : lower;
}

NOINLINE long sum_clamped(long count, long limit) {
  struct Range range = {-limit, limit};
  long total = 0;
  for (long index = 0; index < count; index++) {
    long sample = opaque(index * 3);
    long shifted = sample + index;
    int narrow = (int)sample;
    consume(narrow);
    total += clamp_value(shifted, range);
  }
  return total;
}

NOINLINE long find_largest(long count) {
  long largest = 0, position = 0;
  consume((long)&position);
  for (long index = 0; index < count; index++) {
    long sample = opaque(index ^ 5);
    if (sample > largest) {
      largest = sample;
      position = index;
      observe();
    }
  }
  return largest + position;
}

int main(void) {
  long total = sum_clamped(opaque(6), opaque(9));
  long largest = find_largest(total);
  consume(total + largest);
  return 0;
}
