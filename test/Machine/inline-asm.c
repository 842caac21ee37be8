// Inline assembly changes its outputs, its clobbers and memory.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

long cell = 3;

int main(void) {
  long input = opaque(1);
  long output = input;
  __asm__("shl $4, %0" : "+r"(output));
  consume(output);
  long clobbered = opaque(2);
  long loaded = cell;
  __asm__ volatile("mov %0, %%rax; not %%rax; mov %%rax, cell(%%rip)"
                   :
                   : "r"(loaded)
                   : "rax", "rcx", "memory");
  observe();
  consume(output);
}

// STOP: call
// EXPECT: input is 1 or unavailable
// EXPECT: output is 16
// EXPECT: clobbered is 2 or unavailable
// EXPECT: loaded is 3 or unavailable
