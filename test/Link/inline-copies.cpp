// Each file has its own copy of an inline function, and of its model. With
// virtual calls resolved, part of each file is cloned without debug info.
//
// DEFINE: %{lto} =
// DEFINE: %{build} = %salvor c++ -O2 -g %{lto} -DFIRST -c %s -o %t.o && \
// DEFINE:   %salvor c++ %flags %{lto} %t.o %s %observe -o %t 2>&1 | count 0 && \
// DEFINE:   %check-gdb %s %t
// REDEFINE: %{lto} = -flto
// RUN: %{build}
// REDEFINE: %{lto} = -flto=thin -fvisibility=hidden -fwhole-program-vtables
// RUN: %{build}
#include "../Inputs/observe.h"

inline int third(int size) { return size / 3; }

struct Shape {
  explicit Shape(int size);
  virtual int sides() const;
  int part;
};

#ifdef FIRST
Shape::Shape(int size) : part(third(size)) {
  int negated = -third(size);
  observe();
  consume(part);
}

int Shape::sides() const { return 4; }
#else
int main() {
  int size = opaque(-30);
  int half = third(size) / 2;
  Shape *shape = new Shape(size - 3);
  consume(reinterpret_cast<long>(shape));
  consume(shape->sides() + size);
}
#endif

// STOP: inside
// EXPECT: up 1: negated is 11
// EXPECT: up 2: half is -5
