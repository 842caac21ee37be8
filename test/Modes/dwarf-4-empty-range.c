// In DWARF 4 an empty range at the start of a function looks like the end of
// its list, and would hide the ranges after it.
//
// RUN: %salvor cc -O2 -gdwarf-4 -fuse-ld=lld %s \
// RUN:   %S/../Inputs/observe.c -o %t
// RUN: llvm-dwarfdump --verify %t
// RUN: %check-gdb %s %t
#include "../Inputs/observe.h"

volatile long sink;

NOINLINE void run(long size) {
  __asm__ volatile("" : "+r"(size));
  sink = size;
  sink = ++size; // MARK: here
}

int main(void) { run(5); }

// STOP: @here
// EXPECT: size is 5
