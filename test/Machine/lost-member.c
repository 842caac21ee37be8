// A structure shows the members that remain, at the start, middle or end.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

struct Triple {
  long a, b, c;
};

int main(void) {
  struct Triple start = {opaque(1), opaque(2), opaque(3)};
  struct Triple end = {opaque(4), opaque(5), opaque(6)};
  observe();
  consume(start.a), consume(end.b), consume(end.c);
}

// STOP: inside
// EXPECT: up 1: start.a is 1
// EXPECT: up 1: end.b is 5
// EXPECT: up 1: end.c is 6
// EXPECT-GDB: up 1: start is {1, unavailable, unavailable}
// EXPECT-GDB: up 1: end is {unavailable, 5, 6}
// EXPECT-LLDB: up 1: start is {1, 2, 3}
// EXPECT-LLDB: up 1: end is {4, 5, 6}
