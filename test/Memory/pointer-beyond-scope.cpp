// A destructor runs outside the scope of its object, where the register that
// held the object has another use.
//
// RUN: %salvor c++ -O1 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %same-code -O1 -g %s
#include "../Inputs/observe.h"

struct Guard {
  long id;
  ~Guard() { observe(); }
};

NOINLINE void fail(long code) {
  if (code)
    throw code;
}

NOINLINE void run(long seed) {
  long id = opaque(seed);
  {
    Guard guard{id + 1};
    fail(1);
  }
  consume(id);
}

int main() {
  try {
    run(260);
  } catch (long) {
  }
}

// STOP: call
// EXPECT: this->id is 261 or unavailable
