// An assertion fails in outlined code, two inlined calls deep. The backtrace has
// both of them, with their lines and variables.
//
// RUN: %clang -O2 -g -S -emit-llvm -Xclang -disable-llvm-passes %s -o %t.ll
// DEFINE: %{build} = -passes='always-inline,function(sroa),salvor-outline-cold' \
// DEFINE:   %t.ll | llc -relocation-model=pic -filetype=obj -o %t.o && \
// DEFINE:   %clang %t.o %observe -o %t
// DEFINE: %{backtrace} = gdb -nx -batch -ex run -ex backtrace %t > %t.txt 2>&1
// RUN: %opt %{build}
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %{backtrace} && FileCheck %s < %t.txt
// RUN: %opt-without(moveScopes) %{build}
// RUN: not %check-gdb %s %t
// RUN: %{backtrace} && not FileCheck %s < %t.txt
#include <assert.h>

void observe(void);
void consume(long);
long opaque(long);
__attribute__((cold)) void report(long size) { consume(size); }

__attribute__((always_inline)) static void check_size(long size) {
  if (size > 100) {
    report(size);
    observe(); // MARK: observe
    consume(size);
    assert(size <= 100);
  }
}

__attribute__((always_inline)) static void check_buffer(long padded) {
  check_size(padded - 8); // MARK: inner
}

void reserve(long count) {
  long spare = opaque(3);
  check_buffer(count + 8); // MARK: outer
  consume(spare);
}

int main(void) { reserve(opaque(500)); }

// CHECK: received signal SIGABRT
// CHECK: __assert_fail (
// CHECK-NEXT: check_size (size={{.*}}assertion.c:28
// CHECK-NEXT: check_buffer (padded={{.*}}assertion.c:33
// CHECK-NEXT: reserve{{.*}}cold.1{{.*}}assertion.c:38
// CHECK: reserve (count=

// STOP: inside 1
// EXPECT: up 1: $function is check_size
// EXPECT: up 1: $line is @observe
// EXPECT: up 1: size is 500
// EXPECT: up 2: $line is @inner
// EXPECT: up 2: padded is 508
// EXPECT: up 3: $line is @outer
// EXPECT: up 3: count is 500
// EXPECT: up 3: spare is unavailable
// EXPECT: up 6: spare is 3
