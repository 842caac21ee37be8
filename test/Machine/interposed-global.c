// An executable's copy of a library's global is the one that pointers name.
//
// RUN: %salvor cc -O2 -g -fPIC -shared -DLIBRARY %s -o %t.so
// RUN: %clang -O2 -fno-pic -no-pie -rdynamic %s %observe %t.so -o %t
// RUN: gdb -batch -nx -ex 'break observe' -ex run -ex up -ex 'print *pointer' \
// RUN:   -ex kill %t 2>&1 | FileCheck %s
// RUN: %same-code -O2 -g -fPIC -DLIBRARY %s
#include "../Inputs/observe.h"

#ifdef LIBRARY
int shared = 1;

void run(void) {
  int *pointer = &shared;
  consume((long)pointer);
  observe();
  consume(0);
}
#else
extern int shared;
void run(void);

int main(void) {
  shared = 2;
  run();
}
#endif

// CHECK: in run ()
// CHECK: {{= 2$|optimized out}}
