// A global that only a dead variable names need not be defined anywhere.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %same-code -O2 -g %s
// RUN: %salvor cc -O2 -g -fuse-ld=lld -fno-pic -no-pie %s %observe -o %t
// RUN: %salvor cc -O2 -g -fPIC -shared -Wl,-z,defs %s %observe -o %t.so
#include "../Inputs/observe.h"

extern int nowhere;
__attribute__((visibility("hidden"))) extern int hidden_nowhere;
void never_written(void);

int main(void) {
  int *data = &nowhere;
  int *hidden = &hidden_nowhere;
  void (*code)(void) = never_written;
  observe();
}

// STOP: inside
// EXPECT: up 1: data is unavailable
// EXPECT: up 1: hidden is unavailable
// EXPECT: up 1: code is unavailable
