// Pointers to globals need no register, in any kind of executable.
//
// RUN: %salvor cc -O2 -g -fPIE -pie %s %observe -o %t.pie
// RUN: %check-gdb %s %t.pie
// RUN: %check-lldb --never-wrong %s %t.pie
// RUN: %same-code -O2 -g -fPIE %s
// RUN: %salvor cc -O2 -g -fno-pic -no-pie %s %observe -o %t.fixed
// RUN: %check-gdb %s %t.fixed
// RUN: %check-lldb %s %t.fixed
// RUN: %same-code -O2 -g -fno-pic %s
// RUN: %salvor cc -O2 -g -fPIC %s %observe -o %t.pic
// RUN: %check-gdb %s %t.pic
// RUN: %check-lldb --never-wrong %s %t.pic
// RUN: %same-code -O2 -g -fPIC %s
#include "../Inputs/observe.h"

static int table[4] = {10, 11, 12, 13};
__attribute__((visibility("hidden"))) long counter = 5;

int main(void) {
  int *third = &table[2];
  long *count = &counter;
  const char *text = "words";
  consume((long)third);
  consume((long)count);
  consume((long)text);
  observe();
}

// STOP: inside
// EXPECT: up 1: *third is 12 or unavailable
// EXPECT: up 1: *count is 5
// EXPECT: up 1: text is "words"
