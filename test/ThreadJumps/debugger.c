// After threading, a debugger shows the value from the path that was taken.
//
// RUN: %clang -O2 -g -S -emit-llvm -Xclang -disable-llvm-passes %s -o %t.ll
// DEFINE: %{build} = -passes=sroa,salvor-thread-jumps %t.ll | \
// DEFINE:   llc -relocation-model=pic -filetype=obj -o %t.o && \
// DEFINE:   %clang %t.o %observe -o %t
// RUN: %opt %{build}
// RUN: %check-gdb %s %t
// RUN: %check-lldb %s %t
// RUN: %opt-without(rewriteClonedRecords) %{build}
// RUN: not %check-gdb %s %t
void observe(void);
void consume(long);
long opaque(long);

__attribute__((noinline)) void run(long count) {
  long size = count > 1 ? opaque(count) : 3;
  if (size < 10) {
    consume(size);
    if (opaque(1)) {
      long shown = size;
      observe();
    }
    consume(size);
  }
}

int main(void) {
  run(0);
  run(8);
}

// STOP: inside 1
// EXPECT: up 1: size is 3
// EXPECT: up 1: shown is 3
// STOP: inside 2
// EXPECT: up 1: size is 8
// EXPECT: up 1: shown is 8
