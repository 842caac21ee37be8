// A vector whose members are in registers keeps them after it has grown.
//
// RUN: %salvor c++ -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %salvor c++ -O2 -g -flto=thin -fuse-ld=lld %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %salvor c++ -O2 -glldb -gdwarf-4 %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"
#include <vector>

NOINLINE long sumMultiples(int count) {
  std::vector<long> multiples;
  for (int index = 1; index <= count; ++index) {
    multiples.push_back(7L * index);
    observe();
  }
  long sum = 0;
  for (long multiple : multiples)
    sum += multiple;
  return sum;
}

int main() { consume(sumMultiples(opaque(4))); }

// STOP: inside 3
// EXPECT-GDB: up 1: multiples._M_impl._M_start[2] is 21
// EXPECT-GDB: up 1: multiples._M_impl._M_finish[-1] is 21
