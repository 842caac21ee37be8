// Without Salvor: arithmetic after a narrowing cast mixes typed and untyped
// DWARF stack entries, which gdb rejects with an error.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void pick(unsigned long id) {
  unsigned low = id;
  unsigned top = low >> 16;
  int aligned = (unsigned short)id == 0;
  observe();
  consume(id);
}
int main(void) {
  pick(opaque(0x700050000));
  return 0;
}

// STOP: call 1
// EXPECT: low is 327680
// EXPECT: top is 5
// EXPECT: aligned is 1
