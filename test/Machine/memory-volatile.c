// A debugger must not repeat a volatile or an atomic read.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

volatile long device = 21;
_Atomic long shared = 22;
long sink;

NOINLINE void read_device(void) {
  long loaded = device;
  sink = loaded & 12;
  observe();
  consume(0);
}

NOINLINE void read_shared(void) {
  long loaded = __c11_atomic_load(&shared, __ATOMIC_RELAXED);
  sink = loaded & 12;
  observe();
  consume(0);
}

int main(void) {
  read_device();
  read_shared();
}

// STOP: call 1
// EXPECT: loaded is unavailable
// STOP: call 2
// EXPECT: loaded is unavailable
