// The stores of a loop are replaced by one after it, or by a memset before it.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %salvor cc -O2 -g -c %s -o %t.o
// RUN: llvm-dwarfdump --verify --quiet %t.o
// RUN: %same-code -O2 -g %s
// RUN: %salvor cc -Os -g %s %observe -o %t
// RUN: %check-gdb %s %t
void observe(void);
void consume(long);
long opaque(long);

__attribute__((noinline)) void send(void *p) { opaque((long)p); }
__attribute__((noinline)) void dirty(void) {
  long junk[40];
  for (int i = 0; i < 40; i++)
    junk[i] = opaque(77);
  send(junk);
}

struct stats {
  long hits, bytes;
};

__attribute__((noinline)) void promoted(long n) {
  struct stats s = {0, 0};
  for (long i = 0; i < n; i++) {
    s.hits++;
    s.bytes += opaque(10);
    observe();
  }
  observe();
  send(&s);
}

__attribute__((noinline)) void filled(long n) {
  long v[4] = {1, 2, 3, 4};
  for (long i = 0; i < n; i++) {
    v[i] = 0;
    observe();
  }
  send(v);
}

int main(void) {
  dirty();
  promoted(opaque(3));
  filled(opaque(3));
}

// STOP: call 1
// EXPECT: s.bytes is 10
// EXPECT: s.hits is 1
// STOP: inside 3
// EXPECT: up 1: s.bytes is 30
// EXPECT: up 1: s.hits is 3
// STOP: call 4
// EXPECT: s is {3, 30}
// STOP: call 5
// EXPECT: v is {0, 2, 3, 4} or unavailable
