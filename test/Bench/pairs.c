// The benchmark sees a pair that a careless pass loses or makes wrong.
// RUN: env PYTHONPATH=%S/../../bench python3 -B %S/Inputs/measure.py %build %s \
// RUN:   %plugin %build/test/without-sinkCommon.so | FileCheck %s
// CHECK: 1 changes (1 call), {{.*}} pairs 0 lost, and of {{[1-9].*}} 0 wrong
// CHECK: 1 changes (1 call), {{.*}} pairs 2 lost, and of {{[1-9].*}} 2 wrong
#include <stdio.h>

__attribute__((noinline)) void report(int n) {
  int arm = 0, done = 0;
  if (n) {
    arm = 1;
    puts("yes");
    done = 1;
  } else {
    arm = 2;
    puts("no");
    done = 1;
  }
}

int main(void) { report(0), report(1); }
