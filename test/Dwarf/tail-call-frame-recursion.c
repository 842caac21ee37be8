// A tail-call frame whose caller is the same function does not show that
// caller's variables. lldb evaluates it with the caller's PC and registers.
//
// DEFINE: %{flags} =
// DEFINE: %{check} = %salvor cc -O2 -g %{flags} -fuse-ld=lld %s %observe \
// DEFINE:   -o %t && \
// DEFINE:   llvm-dwarfdump --verify %t && %check-gdb %s %t && \
// DEFINE:   %check-lldb --never-wrong %s %t
// RUN: %{check}
// RUN: %check-lldb %s %t
// RUN: %same-code -O2 -g %s
// REDEFINE: %{flags} = -gdwarf-4
// RUN: %{check}
// REDEFINE: %{flags} = -gsplit-dwarf
// RUN: %{check}
// REDEFINE: %{flags} = -glldb
// RUN: %{check}
// REDEFINE: %{flags} = -flto
// RUN: %{check}
#include "../Inputs/observe.h"

struct pair {
  long first, second;
};

NOINLINE long add_three(long a, long b, long c) {
  observe();
  return a + b + c;
}

NOINLINE long recurse_directly(struct pair node, long depth) {
  long level = 1;
  if (depth) {
    level = 2;
    struct pair child = {opaque(node.first + 1), opaque(node.second + 1)};
    depth += recurse_directly(child, depth - 1);
    level = 3;
  }
  return add_three(node.first, node.second, depth);
}

long recurse_indirectly(long depth);

NOINLINE long forward_call(long depth) { return recurse_indirectly(depth - 1); }

NOINLINE long recurse_indirectly(long depth) {
  long token = opaque(depth + 100);
  return add_three(depth ? forward_call(depth) : 0, token, depth);
}

int main(void) {
  consume(recurse_directly((struct pair){opaque(10), opaque(20)}, opaque(1)));
  consume(recurse_indirectly(opaque(1)));
}

// STOP: inside 1
// EXPECT: up 2: $function is recurse_directly
// EXPECT: up 2: node is {11, 21} or unavailable
// EXPECT: up 2: depth is 0 or unavailable
// EXPECT: up 2: level is 1 or unavailable
// EXPECT: up 3: $function is recurse_directly
// EXPECT: up 3: node is {10, 20}
// EXPECT: up 3: depth is 1
// EXPECT: up 3: level is 2
// STOP: inside 3
// EXPECT: up 2: $function is recurse_indirectly
// EXPECT: up 2: token is 100 or unavailable
// EXPECT: up 3: $function is forward_call
// EXPECT: up 4: token is 101
