// Without assignment tracking, LLVM forgets the home of a scalar that only an
// invoke or another pointer writes, and shows its first value for good.
//
// RUN: %salvor c++ -O2 -g -Xclang -fexperimental-assignment-tracking=disabled %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %salvor c++ -O2 -g -flto -fuse-ld=lld %s %observe -o %t
// RUN: %check-gdb %s %t
#include "../Inputs/observe.h"

int *volatile published;

NOINLINE void raise(int *level) {
  *level += opaque(6);
  observe();
  consume(0);
}

int main() {
  try {
    int level = 1;
    raise(&level);
    int shared = 2;
    published = &shared;
    raise(published);
  } catch (int) {
  }
}

// STOP: inside 1
// EXPECT: up 2: level is 7
// STOP: inside 2
// EXPECT: up 2: shared is 8
