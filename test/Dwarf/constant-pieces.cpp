// lldb refuses a whole variable if a piece of it is an implicit value.
//
// RUN: %salvor c++ -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb %s %t
#include "../Inputs/observe.h"

struct alignas(64) Padded {
  int words[4];
};

struct Wide {
  __int128 fixed;
  long given, other;
};

NOINLINE void run(int last) {
  Padded padded{{1, 2, 3, last}};
  Wide wide{(__int128)1 << 64 | 5, last, 0};
  observe();
  consume(padded.words[3] + wide.given);
}

int main() { run(9); }

// STOP: inside
// EXPECT: up 1: padded is {{1, 2, 3, 9}}
// EXPECT: up 1: wide is {18446744073709551621, 9, 0}
