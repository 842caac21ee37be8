// A structure arrives as an array, which has no term. Its members are unknown
// then, which is not the same as unassigned.
//
// RUN: %aarch64(%s)
#include "../Inputs/observe.h"

struct Triple {
  int first, second, third;
};

NOINLINE void run(struct Triple given) {
  if (!given.first)
    given.third = 0;
  observe();
  consume(given.second);
}

int main(void) { run((struct Triple){1, 2, 3}); }

// STOP: inside
// EXPECT: up 1: given.third is 3 or unavailable
