// Functions that the linker folds must not lend each other their arguments.
//
// RUN: %salvor cc -O2 -g -ffunction-sections -fuse-ld=lld -Wl,--icf=all \
// RUN:   -Wl,--print-icf-sections %s %observe -o %t | FileCheck %s
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// CHECK: removing identical section {{.*}}.text.second
#include "../Inputs/observe.h"

NOINLINE long first(long size) {
  consume(size);
  observe();
  return 1;
}

NOINLINE long second(long size) {
  consume(size);
  observe();
  return 1;
}

int main(void) { return first(3) - second(4); }

// STOP: inside 1
// EXPECT: up 1: size is 3
// STOP: inside 2
// EXPECT: up 1: size is 4 or unavailable
