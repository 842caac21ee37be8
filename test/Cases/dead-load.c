// Without Salvor: a local copied from memory that has not changed since is
// unavailable.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

struct pkt {
  int len;
  long seq;
};
NOINLINE void run(const struct pkt *p) {
  int len = p->len;
  long next = p->seq + 1;
  observe();
  consume(p->seq);
}
int main(void) {
  struct pkt p = {opaque(60), 9};
  run(&p);
  return 0;
}

// STOP: call 1
// EXPECT: len is 60
// EXPECT: next is 10
