// Without Salvor: a bit-field just assigned shows its value shifted by the
// field offset.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g %s
#include "../Inputs/observe.h"

struct hdr {
  unsigned ver : 4, len : 12;
  signed off : 9;
  unsigned char ttl;
};
NOINLINE void run(unsigned n) {
  struct hdr h = {4, 20, -3, 64};
  h.len = n;
  h.ttl--;
  h.off = -7;
  observe();
  consume(h.len);
  consume(n);
}
int main(void) {
  run(opaque(100));
  return 0;
}

// STOP: call 1
// EXPECT: h.ver is 4
// EXPECT: h.len is 100
// EXPECT: h.off is -7
// EXPECT: h.ttl is 63
