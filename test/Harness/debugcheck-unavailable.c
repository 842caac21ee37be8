// An unavailable value passes only where the test allows it. Stock clang has
// nowhere to keep these values, so it has to be optimizing here.
// RUN: %clang -O2 -g %s %observe -o %t
// RUN: not %check-gdb %s %t 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: not %check-lldb %s %t 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: %check-lldb --never-wrong %s %t

void observe(void);
long opaque(long);

int main(void) {
  long lost = opaque(5);
  struct {
    long kept, lost;
  } half = {1, lost};
  observe();
  observe();
  return 0;
}

// STOP: call 2
// EXPECT: lost is unavailable
// EXPECT: lost + 1 is unavailable
// EXPECT: lost is 5 or unavailable
// EXPECT-GDB: half is {1, unavailable}
// EXPECT-GDB: half is {1, 5} or unavailable
// EXPECT: lost is 5
// CHECK: :[[@LINE-1]]: error: lost is unavailable, expected 5
