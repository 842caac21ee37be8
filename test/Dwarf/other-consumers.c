// Salvor's own entries do not disturb the tools that read every entry.
//
// pahole, which the Linux kernel's build runs, needs a name on each base type.
// RUN: %salvor cc -O2 -g -c %s -o %t.o
// RUN: llvm-dwarfdump %t.o | FileCheck %s
// RUN: pahole -J %t.o
// CHECK: DW_ATE_unsigned_64
// CHECK: DW_TAG_label
//
// The index of names is complete.
// RUN: %salvor cc -O2 -g -glldb -c %s -o %t.lldb.o
// RUN: llvm-dwarfdump --verify --quiet %t.lldb.o
//
// gdb lists the variables of the source and nothing else.
// RUN: %salvor cc -O2 -g %s -o %t
// DEFINE: %{locals} = -batch -nx -ex 'break %(line+14)' -ex run -ex continue \
// DEFINE:   -ex 'info locals' %t | FileCheck %s --check-prefix=LOCALS \
// DEFINE:   --implicit-check-not=__stop
// RUN: gdb %{locals}
// RUN: %gdb-latest %{locals}
// LOCALS: product = 4
// LOCALS: is_below = 1
volatile int sink;

__attribute__((noinline)) void store_products(int *values, unsigned long factor,
                                              unsigned long limit) {
  int is_below = factor < limit;
  for (int index = 0; index < 3; index++) {
    int product = values[index] * factor;
    sink = product;
  }
}

int main(int argc, char **argv) { store_products((int[]){argc, 2, 3}, 2, 10); }
