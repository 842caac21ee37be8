// A function with an argument on the stack, a spilled value and an array. The
// including test defines BUFFER, which declares `buffer`, to shape the frame.

#include "../../Inputs/observe.h"

NOINLINE void run(long size, long b, long c, long d, long e, long f,
                  long late) {
  double spilled = opaque(size + b + c + d + e + f) / 2.0;
  BUFFER;
  buffer[1] = 9;
  consume((long)buffer);
  observe();
  consume((long)(spilled * opaque(late)));
}

int main(void) { run(100, 1, 1, 1, 1, 1, 7); }
