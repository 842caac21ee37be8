// Branch relaxation adds blocks and inverts conditions.
//
// RUN: %aarch64(-mllvm -aarch64-cbz-offset-bits=3 %s)
// RUN: llvm-objdump -d %t.o | FileCheck %s
// CHECK: {{cbn?z}}
// CHECK-NEXT: {{ b 0x}}
#include "../Inputs/observe.h"

volatile long sink;

int main(void) {
  long status = opaque(0);
  if (!status) {
    sink = 1, sink = 2, sink = 3;
    observe();
  }
  sink = 0;
}

// STOP: inside
// EXPECT: up 1: status is 0
