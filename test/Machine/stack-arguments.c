// Arguments on the stack stay visible, whether used, dead or never loaded.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

// Weak, or LLVM would not pass the unused argument.
__attribute__((weak)) void run(long a, long b, long c, long d, long e, long f,
                               int used, short unused, long late,
                               signed char tiny) {
  consume(a + b + c + d + e + f + used);
  for (int i = 0; i < opaque(2); ++i)
    observe();
  consume(late + tiny);
  observe();
  consume(0);
}

int main(void) { run(1, 2, 3, 4, 5, 6, -7, -8, 9, -10); }

// STOP: inside 2
// EXPECT: up 1: used is -7
// EXPECT: up 1: unused is -8
// EXPECT: up 1: late is 9
// STOP: inside 3
// EXPECT: up 1: late is 9
// EXPECT: up 1: tiny is -10
