// A caller that stock clang compiled serves entry values where gdb reads them
// correctly.
//
// RUN: %clang -O2 -g -DCALLER -c %s -o %t.o
// RUN: %salvor cc -O2 -g %s %t.o %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

void run(long argument);

#ifdef CALLER
int main(void) {
  long kept = opaque(10);
  consume(0);
  run(kept);
  consume(kept);
}
#else
INLINE void inner(long next) { observe(); }

void run(long argument) {
  long other = opaque(argument + 1000);
  inner(argument + 1);
  consume(other);
}
#endif

// STOP: inside
// EXPECT: up 1: next is 11 or unavailable
// EXPECT: up 2: argument is 10
