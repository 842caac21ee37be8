// A deleted load is described by its address only if the memory is constant.
// In overwritten(), nothing writes *p between the load and the call, but with
// the load gone a later pass deletes the store that fed it.
//
// RUN: %clang -O2 -g -fno-pic -Xclang -disable-llvm-passes -emit-llvm -c %s -o - \
// RUN:   | %opt -passes=sroa,salvor-simplify | tee %t.ll \
// RUN:   | opt -S -passes=dse | tee %t.later.ll | llc -filetype=obj -o %t.o
// RUN: FileCheck %s < %t.ll
// RUN: FileCheck %s --check-prefix=LATER < %t.later.ll
// RUN: %clang -no-pie %t.o %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
void observe(void);
void consume(long);

const int squares[] = {0, 1, 4, 9};
const float thirds[] = {0, 1 / 3.0F, 2 / 3.0F};
const double halves[] = {0, 0.5, -1.5};

// STOP: call 1
// EXPECT: square is 4
// EXPECT: third is 0.6666667
// EXPECT: half is -1.5
void tables(long i) {
  int square = squares[i];
  float third = thirds[i];
  double half = halves[i];
  observe();
  consume((long)&squares[i]), consume((long)&thirds[i]),
      consume((long)&halves[i]);
}

// CHECK-LABEL: @overwritten(
// CHECK: store i32 1
// LATER-LABEL: @overwritten(
// LATER-NOT: store i32 1
// LATER: store i32 2
// STOP: call 2
// EXPECT: seen is 1 or unavailable
void overwritten(char *other) {
  int cell[4], *p = &cell[*other];
  *p = 1;
  *(volatile char *)other = 0;
  int seen = *p;
  observe();
  *p = 2;
  consume((long)cell);
}

int main(void) {
  char zero = 0;
  tables(2);
  overwritten(&zero);
}
