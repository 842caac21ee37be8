// Constants keep their width and sign.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

int main(void) {
  signed char tiny = -128;
  unsigned short small = 65535;
  int negative = -1;
  unsigned long huge = 0xfedcba9876543210;
  _Bool yes = 1;
  float single = 0.1F;
  double zero = -0.0;
  int changed = 1;
  observe();
  changed = 2;
  observe();
}

// STOP: inside 1
// EXPECT: up 1: tiny is -128
// EXPECT: up 1: small is 65535
// EXPECT: up 1: negative is -1
// EXPECT: up 1: huge is 0xfedcba9876543210
// EXPECT: up 1: yes is true
// EXPECT: up 1: single is 0.1
// EXPECT: up 1: zero is -0.0
// EXPECT: up 1: changed is 1
// STOP: call 2
// EXPECT: changed is 2
