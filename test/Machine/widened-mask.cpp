// CodeGenPrepare masks the load, as only its low byte is used, gives the mask
// the load's records, and then widens it.
//
// RUN: %salvor c++ -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
#include "../Inputs/observe.h"

NOINLINE void run(const int *cell) {
  try {
    int code = *cell;
    observe();
    consume(static_cast<unsigned char>(code));
  } catch (int) {
  }
}

int main() {
  int cell = opaque(-8);
  run(&cell);
}

// STOP: inside
// EXPECT: up 1: code is -8 or unavailable
