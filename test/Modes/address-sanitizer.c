// The sanitizer moves locals into a frame of its own, after Salvor's last pass
// in the optimizer.
//
// RUN: %salvor cc -O2 -g -fsanitize=address \
// RUN:   -fuse-ld=lld %s %observe -o %t
// RUN: llvm-dwarfdump --verify --quiet %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g -fsanitize=address %s
#include "../Inputs/observe.h"

NOINLINE void run(int size) {
  int third = size / 3;
  long words[3] = {size, 2, 3};
  long escaped = 4;
  consume((long)words), consume((long)&escaped);
  escaped = 5;
  observe();
  consume(words[0] + escaped);
}

int main(void) {
  run(30);
  return 0;
}

// STOP: inside
// EXPECT: up 1: third is 10
// EXPECT: up 1: words is {30, 2, 3}
// EXPECT: up 1: escaped is 5
