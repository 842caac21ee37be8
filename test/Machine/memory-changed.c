// A store through another pointer, or a call, may replace a loaded value.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

long cell = 21;

NOINLINE void store(long *from, long *to) {
  long loaded = *from;
  *to = loaded & 12;
  observe();
  consume((long)from);
}

NOINLINE void overwrite(void) { cell = opaque(99); }

NOINLINE void call(long *from) {
  long loaded = *from;
  consume(loaded);
  overwrite();
  observe();
  consume((long)from);
}

int main(void) {
  store(&cell, &cell);
  call(&cell);
}

// STOP: call 1
// EXPECT: loaded is unavailable
// STOP: call 2
// EXPECT: loaded is unavailable
