// A write through a pointer that another object holds defines the variable,
// with or without assignment tracking.
//
// RUN: %salvor c++ -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %salvor c++ -O2 -g -flto=thin -fuse-ld=lld %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %salvor c++ -O2 -glldb -gdwarf-4 %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

struct Restore {
  long &target;
  long saved;
  explicit Restore(long &variable) : target(variable), saved(variable) {}
  ~Restore() { target = saved; }
};

NOINLINE void runGuarded(long depth) {
  long indent = depth;
  {
    Restore restore(indent);
    indent = 70;
    observe();
  }
  observe();
  consume(depth);
}

NOINLINE void runLambda(long amount, bool is_enabled) {
  long balance = 5;
  auto deposit = [&](long value) {
    if (is_enabled)
      balance += value;
  };
  deposit(amount);
  observe();
  consume(amount);
  consume(is_enabled);
}

int main() {
  runGuarded(opaque(4));
  runLambda(opaque(30), opaque(1));
  runLambda(opaque(30), opaque(0));
}

// STOP: inside 1
// EXPECT: up 1: indent is 70
// EXPECT: up 1: restore.saved is 4
// STOP: inside 2
// EXPECT: up 1: indent is 4
// STOP: inside 3
// EXPECT: up 1: balance is 35
// STOP: inside 4
// EXPECT: up 1: balance is 5
