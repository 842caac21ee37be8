// A reference leads to an unnamed object in registers. A reference among other
// members is hidden instead, because gdb crashes on it.
//
// RUN: %salvor c++ -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %salvor c++ -O2 -g -flto=thin -fuse-ld=lld %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %salvor c++ -O2 -glldb -gdwarf-4 %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

struct Size {
  long width, height;
};

INLINE long getArea(const Size &size) {
  observe();
  return size.width * size.height;
}

struct References {
  long &first, &second;
};

NOINLINE long run(long width, long height) {
  long area = getArea({width, height + 1});
  long low = 1;
  long high = 2;
  References both{low, high};
  both.second = area;
  observe();
  return area + width + height;
}

int main() { consume(run(opaque(3), opaque(4))); }

// STOP: inside 1
// EXPECT-GDB: up 1: size is {3, 5}
// STOP: inside 2
// EXPECT: up 1: high is 15
// EXPECT: up 1: both.second is 15 or unavailable
