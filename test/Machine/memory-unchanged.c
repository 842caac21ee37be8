// A loaded value is read from memory for as long as nothing can have written
// there.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

struct Pair {
  long first, second;
};

NOINLINE void run(struct Pair *pair) {
  long first = pair->first;
  pair->second = first & 12;
  observe();
  consume((long)pair);
}

int main(void) { run(&(struct Pair){21, 0}); }

// STOP: call
// EXPECT: first is 21
