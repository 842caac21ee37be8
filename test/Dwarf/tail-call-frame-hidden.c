// lldb synthesizes a frame for a tail call without DW_AT_call_return_pc too.
// That frame does not show the variables of its caller, the same function.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: llvm-dwarfdump --name=recurse --show-children %t | FileCheck %s
// RUN: %check-lldb %s %t
// RUN: %check-gdb %s %t
void observe(void);
void consume(long);
long opaque(long);

// CHECK: DW_AT_call_pc
// CHECK-NOT: DW_AT_call_return_pc
// CHECK: {{DW_TAG|NULL}}
__attribute__((noinline)) static void recurse(long depth) {
  long token = opaque(depth + 100);
  if (depth)
    recurse(depth - 1);
  consume(token);
  observe();
}

int main(void) {
  recurse(opaque(1));
  return 0;
}

// STOP: inside 1
// EXPECT-GDB: up 1: token is 101
// EXPECT-LLDB: up 1: $function is recurse
// EXPECT-LLDB: up 1: token is 100 or unavailable
// EXPECT-LLDB: up 2: token is 101
