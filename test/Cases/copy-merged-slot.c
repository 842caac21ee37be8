// Without Salvor: memcpyopt merges a struct copy with its source and the
// surviving copy loses its location.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

struct cfg {
  long v[8];
};
NOINLINE void load(struct cfg *c) {
  for (int i = 0; i < 8; i++)
    c->v[i] = opaque(i);
}
NOINLINE void tweak(struct cfg *c) { c->v[0] = opaque(99); }
NOINLINE long sum(struct cfg *c) { return c->v[0] + c->v[opaque(1)]; }
NOINLINE void run(void) {
  struct cfg base;
  load(&base);
  struct cfg copy = base;
  tweak(&copy);
  observe();
  consume(sum(&copy));
}
int main(void) {
  run();
  return 0;
}

// STOP: call 1
// EXPECT: copy.v[0] is 99
// EXPECT: copy.v[3] is 3
