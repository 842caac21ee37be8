// Functions that ended in a tail call are in the backtrace, with arguments.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void last(long c) {
  consume(c);
  observe();
  consume(0);
}

NOINLINE void second(long b) {
  last(b * 2); // MARK: second
}

NOINLINE void first(long a) { second(a + 1); }

int main(void) { first(10); }

// STOP: inside
// EXPECT: up 1: c is 22
// EXPECT: up 2: $function is second
// EXPECT: up 2: $line is @second
// EXPECT: up 2: b is 11
// EXPECT: up 3: $function is first
// EXPECT: up 3: a is 10
// EXPECT: up 4: $function is main
