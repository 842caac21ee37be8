// CodeGenPrepare tries to widen the sum, for the address, and undoes that. The
// variable must not then be taken to be the 32-bit sum itself.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE void pick(const unsigned char *table, int code) {
  long slot = opaque(0) ? code + 1 : code + 1;
  if (code > 3)
    slot = code + 1;
  consume(table[slot * 3]);
  observe();
  consume(code);
}

int main(void) {
  static const unsigned char table[8];
  pick(table + 7, opaque(-3));
}

// STOP: call
// EXPECT: slot is -2
