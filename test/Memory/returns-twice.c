// A function that calls setjmp has a model. A variable that is not assigned
// after the call keeps its value when the call returns again.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %salvor cc -O2 -g -flto=thin -fuse-ld=lld %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %salvor cc -O2 -glldb -gdwarf-4 %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"
#include <setjmp.h>

static jmp_buf environment;

NOINLINE void fail(void) { longjmp(environment, 1); }

INLINE void assign(long *variable, long value) { *variable = value; }

NOINLINE void run(long size) {
  long unchanged;
  long changed;
  assign(&unchanged, 7);
  assign(&changed, 8);
  long mode = 1;
  if (size > 3)
    mode = 2;
  volatile long stage = 10;
  if (!setjmp(environment)) {
    stage = 20;
    assign(&changed, 9);
    fail();
  }
  observe();
  consume(size + stage);
}

int main(void) { run(opaque(5)); }

// STOP: inside
// EXPECT: up 1: mode is 2
// EXPECT: up 1: stage is 20
// EXPECT: up 1: unchanged is 7
// EXPECT: up 1: changed is 9 or unavailable
