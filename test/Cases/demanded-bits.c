// Without Salvor: demanded-bits simplification changes a value whose upper bits
// are never used and the variable follows it.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

NOINLINE long pack(long tag, long id) {
  long shifted = tag << 32;
  long key = shifted + id;
  observe();
  consume(tag);
  consume(id);
  return key & 0xfff;
}
int main(void) {
  consume(pack(opaque(3), opaque(9)));
  return 0;
}

// STOP: call 1
// EXPECT: shifted is 12884901888
// EXPECT: key is 12884901897
