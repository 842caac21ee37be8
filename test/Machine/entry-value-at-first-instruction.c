// At a function's first instruction, gdb 18 takes the current content of a
// register for its entry value. That is wrong at a loop header, and for a
// parameter that is not passed.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

volatile int sink;

NOINLINE void count_down(int count) {
  int total = count;
  do {
    sink = count; // MARK: header
  } while (sink != 3 && (--count) > 0); // MARK: latch
}

INLINE void store_pair(int first, int tag) {
  sink = first;     // MARK: first
  sink = first + 1; // MARK: second
}

NOINLINE static void report_value(int value, int tag) {
  store_pair(value, tag);
  sink = 7;
}

int main(int argc, char **argv) {
  count_down(argc + 8);
  report_value(argc, argc + 41);
  report_value(argc + 1, argc + 42);
}

// STOP: @header 3
// EXPECT: count is 7
// EXPECT: total is 9 or unavailable
// STOP: @latch 3
// EXPECT: total is 9
// STOP: @first
// EXPECT: first is 1
// EXPECT: tag is 42 or unavailable
// STOP: @second
// EXPECT: tag is 42
