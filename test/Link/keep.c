// A value that only -fkeep-variables can show, in a function that it has to
// keep where the link inlines it.
//
// RUN: %salvor cc -O2 -g -flto=thin -fkeep-variables -DLIBRARY -c %s -o %t.o
// RUN: %salvor cc %flags -flto=thin -fkeep-variables %s %t.o %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %salvor cc -O2 -g -flto -fkeep-variables -DLIBRARY -c %s -o %t.o
// RUN: %salvor cc %flags -flto -fkeep-variables %s %t.o %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %salvor cc -O2 -g -flto -DLIBRARY -c %s -o %t.o
// RUN: %salvor cc %flags -flto %s %t.o %observe -o %t
// RUN: not %check-gdb %s %t
#include "../Inputs/observe.h"

void step(long *cell);

#ifdef LIBRARY
void step(long *cell) {
  long old = *cell;
  long result = opaque(7);
  observe();
  consume((long)cell);
}
#else
int main(void) {
  long cell = opaque(41);
  consume((long)&cell);
  step(&cell);
}
#endif

// STOP: inside
// EXPECT: up 1: old is 41
// EXPECT: up 1: result is 7
