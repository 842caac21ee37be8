// Branch folding removes the header of the outer loop, which has only phis. It
// copies their DBG_PHI instructions to the entry edge, but not to the back edge.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

long remaining = 4;

NOINLINE void replay_records(void) {
  long table = 0;
  int flush_count = 0;
  while (opaque(remaining--)) {
    if (opaque(0)) {
      consume(-1);
      continue;
    }
    observe();
    if (table == 0)
      table = opaque(4096);
    consume(table);
    if (opaque(0)) {
      ++flush_count;
      consume(table);
      table = 0;
    }
  }
  consume(table);
  consume(flush_count);
}

int main(void) { replay_records(); }

// STOP: call 1
// EXPECT: table is 0
// STOP: call 3
// EXPECT: table is 4096
// EXPECT: flush_count is 0
