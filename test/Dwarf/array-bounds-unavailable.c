// An array with an address but without a bound shows no size and no element
// whose address depends on that bound. The test deletes the records of each
// function's second bound.
//
// RUN: %clang -O2 -g -Xclang -disable-llvm-passes -fno-discard-value-names \
// RUN:   -S -emit-llvm %s -o - | sed '/#dbg_declare(ptr %%__vla_expr1,/d' \
// RUN:   > %t.ll
// RUN: %salvor cc -O2 -g %t.ll %observe -o %t
// RUN: gdb -batch -nx -ex 'break observe' -ex run -ex up -ex 'print known' \
// RUN:   -ex 'print sizeof(vector)' -ex 'print vector[2]' -ex continue -ex up \
// RUN:   -ex 'print sizeof(matrix)' -ex 'print matrix[1][0]' -ex continue %t 2>&1 \
// RUN:   | FileCheck %s
// RUN: lldb -b -x -o 'settings set target.disable-aslr false' -o 'b observe' \
// RUN:   -o run -o up -o 'frame variable' -o continue -o up -o 'frame variable' \
// RUN:   %t | FileCheck %s --check-prefix=LLDB
#include "../Inputs/observe.h"

NOINLINE void fill(int *elements, long count) {
  for (long index = 0; index < count; ++index)
    elements[index] = opaque(index + 1);
}

INLINE void use_vectors(long count) {
  int known[count];
  int vector[count];
  fill(known, count);
  fill(vector, count);
  observe();
}

INLINE void use_matrix(long row_count, long column_count) {
  int matrix[row_count][column_count];
  fill(matrix[0], row_count * column_count);
  observe();
}

int main(void) {
  use_vectors(3);
  use_matrix(2, 3);
}

// CHECK: $1 = {1, 2, 3}
// CHECK: $2 = <optimized out>
// CHECK: $3 = 3
// CHECK: $4 = <optimized out>
// CHECK-NEXT: Cannot perform pointer math on incomplete type

// LLDB: known = <{{.*}}DW_OP_drop
// LLDB: vector = <{{.*}}DW_OP_drop
// LLDB: matrix = <{{.*}}DW_OP_drop
