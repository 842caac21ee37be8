// Without Salvor: a member whose store was deleted is right by name but shows
// stack garbage through a pointer.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

struct req {
  long id, state, retries;
};
NOINLINE void send(struct req *r) {
  consume(r->id + r->state + r->retries);
  opaque((long)r);
}
static void start(struct req *r) {
  r->state = 1;
  observe();
  r->state = 2;
}
NOINLINE void run(long n) {
  struct req r;
  r.id = n;
  r.retries = 0;
  start(&r);
  send(&r);
}
int main(void) {
  run(opaque(1));
  return 0;
}

// STOP: call 1
// EXPECT: r->state is 1
// EXPECT: up 1: r.state is 1
