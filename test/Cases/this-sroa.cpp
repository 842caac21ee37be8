// Without Salvor: in an inlined method of an object split into registers, this
// and the members are unavailable.
//
// RUN: %salvor c++ -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

struct Acc {
  long sum, step;
  void add() {
    sum += step;
    observe();
  }
};
NOINLINE long run(long a, long b) {
  Acc acc{a, b};
  acc.add();
  consume(acc.step);
  return acc.sum;
}
int main() {
  consume(run(opaque(10), opaque(3)));
  return 0;
}

// STOP: call 1
// EXPECT: this->sum is 13
// EXPECT: this->step is 3
