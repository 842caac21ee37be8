// __builtin_longjmp restores no registers and no slots.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

void *target[5];

NOINLINE void jump(void) { __builtin_longjmp(target, 1); }

__attribute__((weak)) int run(long unused, long before) {
  if (__builtin_setjmp(target)) {
    observe();
    return 0;
  }
  observe();
  jump();
  return 1;
}

int main(void) { consume(run(0, 1)); }

// STOP: call 2
// EXPECT: before is 1
