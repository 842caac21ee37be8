// Each expectation that does not hold is reported, at its own line.
// RUN: %clang -O0 -g %s %observe -o %t
// RUN: not %check-gdb %s %t 2>&1 | FileCheck %s --check-prefixes=CHECK,STRICT --implicit-check-not=error:
// RUN: not %check-lldb %s %t 2>&1 | FileCheck %s --check-prefixes=CHECK,STRICT
// RUN: not %check-lldb --never-wrong %s %t 2>&1 | FileCheck %s --implicit-check-not=error:

void observe(void);

int main(void) {
  int x = 1, pair[2] = {1, 2};
  double zero = 0;
  observe();
  return 0;
}

// STOP: call
// EXPECT: x is 2
// CHECK: failures.c:[[@LINE-1]]: error: x is 1, expected 2
// EXPECT: x is 2 or unavailable
// CHECK: :[[@LINE-1]]: error: x is 1, expected 2
// EXPECT: x is unavailable
// CHECK: :[[@LINE-1]]: error: x is 1, expected unavailable
// EXPECT: pair is {1, 3}
// CHECK: :[[@LINE-1]]: error: pair is {1, 2}, expected {1, 3}
// EXPECT: pair is {1}
// CHECK: :[[@LINE-1]]: error: pair is {1, 2}, expected {1}
// EXPECT: zero is -0.0
// CHECK: :[[@LINE-1]]: error: zero is 0.0, expected -0.0
// EXPECT: $function is other
// CHECK: :[[@LINE-1]]: error: $function is main, expected other
// EXPECT: misspelled is unavailable
// STRICT: :[[@LINE-1]]: error: misspelled is an error
// EXPECT: up 50: x is 1 or unavailable
// STRICT: :[[@LINE-1]]: error: x is an error (no such frame)
// STOP: call 2
// CHECK: :[[@LINE-1]]: error: the program did not reach this stop
