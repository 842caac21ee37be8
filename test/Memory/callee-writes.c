// A callee writes a variable after a store to it was deleted.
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

__attribute__((noinline)) void fill(long *p) { *p = opaque(50); }
__attribute__((noinline)) void maybe(long *p) {
  if (opaque(1))
    *p = 60;
}

__attribute__((noinline)) void run(void) {
  long level = 1;
  observe();
  fill(&level);
  observe();
  consume(level);
  level = 2;
  observe();
  maybe(&level);
  observe();
  consume(0);
}

int main(void) { run(); }

// STOP: call 1
// EXPECT: level is 1
// STOP: inside 2
// EXPECT: up 1: level is 50
// STOP: call 3
// EXPECT: level is 2
// STOP: call 4
// EXPECT: level is 60 or unavailable
