// A record's reference leads past the move that clears the upper half.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

struct Record {
  int first;
  unsigned short second;
  int third;
};

NOINLINE void look(struct Record given) {
  observe();
  consume(given.first), consume(given.second);
}

NOINLINE void run(long bound, struct Record given) {
  unsigned char share = (bound > 0 ? bound : 0) / 7;
  long sum = ((unsigned)given.first - 14) + (share / 2);
  consume(sum);
  look(given);
  consume((int)((sum & 255) - (unsigned long)given.third));
}

int main(void) { run(opaque(14), (struct Record){1, 0xfff8, 2}); }

// STOP: inside
// EXPECT: up 2: sum is 4294967284
