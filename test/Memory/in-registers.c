// Variables whose address is taken, and that inlining lets go into registers.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %salvor cc -O2 -g -c %s -o %t.o
// RUN: llvm-dwarfdump --verify --quiet %t.o
// RUN: %same-code -O2 -g %s
// RUN: %salvor cc -Og -g %s %observe -o %t
// RUN: %check-gdb %s %t
void observe(void);
void consume(long);
long opaque(long);

static void set(long *p, long value) { *p = value; }

__attribute__((noinline)) void droppedBlock(long n) {
  long found = 0, steady = 0;
  set(&steady, 4);
  if (n > 1)
    set(&found, 1);
  observe();
  consume(n);
}

__attribute__((noinline)) void assignedAfterCall(long n) {
  long last = 0;
  for (long i = 0; i < n; i++) {
    set(&last, opaque(43));
    observe();
    set(&last, last + 1);
  }
  consume(last);
}

int main(void) {
  droppedBlock(opaque(3));
  assignedAfterCall(opaque(2));
}

// STOP: call 1
// EXPECT: found is 1 or unavailable
// EXPECT: steady is 4
// STOP: inside 2
// EXPECT: up 1: last is 43
