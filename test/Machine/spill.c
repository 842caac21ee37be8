// Values that do not fit the preserved registers are found in their slots, even
// after their last use.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

int main(void) {
  long a = opaque(1), b = opaque(2), c = opaque(3), d = opaque(4);
  long e = opaque(5), f = opaque(6), g = opaque(7), h = opaque(8);
  int narrow = opaque(-9);
  observe();
  consume(a), consume(b), consume(c), consume(d);
  consume(e), consume(f), consume(g), consume(h), consume(narrow);
  observe();
}

// STOP: inside 1
// EXPECT: up 1: a is 1
// EXPECT: up 1: b is 2
// EXPECT: up 1: c is 3
// EXPECT: up 1: d is 4
// EXPECT: up 1: e is 5
// EXPECT: up 1: f is 6
// EXPECT: up 1: g is 7
// EXPECT: up 1: h is 8
// EXPECT: up 1: narrow is -9
// STOP: inside 2
// EXPECT: up 1: a is 1
// EXPECT: up 1: h is 8
