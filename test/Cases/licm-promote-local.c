// Without Salvor: a struct member whose updates were moved out of the loop
// shows 1 on every iteration.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

struct stats {
  long hits, bytes;
};
NOINLINE void report(struct stats *s) {
  consume(s->hits + s->bytes);
  opaque((long)s);
}
NOINLINE void run(long n) {
  struct stats s = {0, 0};
  for (long i = 0; i < n; i++) {
    s.hits++;
    s.bytes += opaque(10);
    observe();
  }
  report(&s);
}
int main(void) {
  run(opaque(3));
  return 0;
}

// STOP: call 2
// EXPECT: s.hits is 2
// EXPECT: s.bytes is 20
// STOP: call 3
// EXPECT: s.hits is 3
// EXPECT: s.bytes is 30
