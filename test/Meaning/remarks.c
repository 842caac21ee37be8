// RUN: %salvor cc -O2 -g -Rpass-missed=salvor -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s
// RUN: %salvor cc -O2 -g -c %s -o %t.quiet.o 2>&1 | count 0
// RUN: cmp %t.o %t.quiet.o
#include "../Inputs/observe.h"

void run(void) {
  long gone = opaque(1);
  observe();
  consume(0);
}

// CHECK: remark: 'gone' is unavailable at {{.*}}: it has been overwritten
