// A conditional jump to another function is a tail call only when it is taken.
//
// RUN: %salvor cc -Os -g -S %s -o - | FileCheck %s
// CHECK: {{j[^m][a-z]*}} taken
//
// RUN: %salvor cc -Os -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -Os -g %s
#include "../Inputs/observe.h"

NOINLINE long taken(long b) {
  consume(b);
  observe();
  return opaque(0);
}

NOINLINE long run(long a, long limit) {
  if (a > limit)
    return taken(a);
  consume(a * limit);
  observe();
  return 0;
}

int main(void) { consume(run(7, 5) + run(3, 5)); }

// STOP: inside 1
// EXPECT: up 1: b is 7
// EXPECT: up 2: $function is run
// EXPECT: up 2: a is 7
// EXPECT: up 2: limit is 5
// STOP: inside 2
// EXPECT: up 1: a is 3
