// The value of a deleted store is computed from a phi that is later replaced by
// one with another value.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %salvor cc -O2 -g -c %s -o %t.o
// RUN: llvm-dwarfdump --verify --quiet %t.o
// RUN: %same-code -O2 -g %s
void observe(void);
void consume(long);
long opaque(long);

__attribute__((noinline)) void send(void *p) { opaque((long)p); }

static void setTwice(long *p, long value) {
  *p = value;
  observe();
  *p = value + 1;
}

__attribute__((noinline)) void run(long n) {
  long level;
  short pair[2] = {3, 3};
  for (long i = 0; i < n; i++)
    send(pair);
  setTwice(&level, pair[1] + 1);
  send(&level);
}

int main(void) { run(opaque(1)); }

// STOP: call 1
// EXPECT: up 1: level is 4 or unavailable
