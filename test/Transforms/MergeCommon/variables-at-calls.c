// A hoisted or sunk call sees the variables as they were at the original call.
// DEFINE: %{opt} = %opt
// DEFINE: %{first} = sroa
// DEFINE: %{compile} = %clang -O2 -g -Xclang -disable-llvm-passes -emit-llvm -c %s -o - \
// DEFINE:   | %{opt} -passes='%{first},salvor-merge-common' -o %t.ll \
// DEFINE:   && FileCheck %s < %t.ll && llc -relocation-model=pic -filetype=obj %t.ll -o %t.o \
// DEFINE:   && %clang %t.o %observe -o %t
// RUN: %{compile} && %check-gdb %s %t && %check-lldb --never-wrong %s %t
// REDEFINE: %{first} = declare-to-assign,sroa
// RUN: %{compile} && %check-gdb %s %t
// REDEFINE: %{first} = sroa
// REDEFINE: %{opt} = %opt-without(hoistCommon)
// RUN: %{compile} && not %check-gdb %s %t
// REDEFINE: %{opt} = %opt-without(sinkCommon)
// RUN: %{compile} && not %check-gdb %s %t

// CHECK-COUNT-2: call void @observe()
// CHECK-NOT: call void @observe()
void observe(void);
void consume(long);
long opaque(long);

// STOP: call 1
// EXPECT: both is 6
// EXPECT: one is 20
// STOP: call 2
// EXPECT: both is -15
// EXPECT: one is 10
// STOP: @later
// EXPECT: one is 10
void hoisted(long n) {
  long both = 0, one = 10;
  if (n > 0) {
    both = n + 1;
    one = 20;
    observe();
    opaque(1);
  } else {
    both = n * 3;
    observe();
    consume(2); // MARK: later
  }
  consume(n);
}

// STOP: call 3
// EXPECT: state is 1
// EXPECT: result is 5
// STOP: call 4
// EXPECT: state is 2
// EXPECT: result is -6
// STOP: @after
// EXPECT: state is 3
void sunk(long n) {
  long state = 0, result;
  if (n > 0) {
    result = opaque(n);
    state = 1;
    observe();
    state = 3;
  } else {
    consume(n);
    result = n - 1;
    state = 2;
    observe();
    state = 4;
  }
  consume(result); // MARK: after
  consume(n);
}

int main(void) { hoisted(5), hoisted(-5), sunk(5), sunk(-5); }
