// Two variables come to use the same memory.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %check-lldb --never-wrong %s %t
// RUN: %salvor cc -O2 -g -c %s -o %t.o
// RUN: llvm-dwarfdump --verify --quiet %t.o
// RUN: %same-code -O2 -g %s
// RUN: %salvor cc -O3 -g %s %observe -o %t
// RUN: %check-gdb %s %t
void observe(void);
void consume(long);
long opaque(long);

struct config {
  long v[4];
};

__attribute__((noinline)) void load(struct config *c, long first) {
  for (int i = 0; i < 4; i++)
    c->v[i] = opaque(first + i);
}
__attribute__((noinline)) void tweak(struct config *c) { c->v[0] = opaque(99); }
__attribute__((noinline)) void show(struct config *c) {
  consume(c->v[opaque(1)]);
}

__attribute__((noinline)) void copied(void) {
  struct config base;
  load(&base, 0);
  show(&base);
  struct config copy = base;
  observe();
  tweak(&copy);
  observe();
  show(&copy);
}

__attribute__((noinline)) void coloured(void) {
  for (long i = 0; i < opaque(2); i++) {
    {
      struct config inner;
      load(&inner, 10);
      observe();
      show(&inner);
    }
    struct config later;
    load(&later, 20);
    observe();
    show(&later);
  }
}

int main(void) {
  copied();
  coloured();
}

// STOP: call 1
// EXPECT: base is {{0, 1, 2, 3}}
// EXPECT: copy is {{0, 1, 2, 3}}
// STOP: inside 2
// EXPECT: up 1: base is {{0, 1, 2, 3}} or unavailable
// EXPECT: up 1: copy is {{99, 1, 2, 3}}
// STOP: call 5
// EXPECT: inner is {{10, 11, 12, 13}}
// EXPECT-GDB: later is {{20, 21, 22, 23}} or unavailable
// STOP: call 6
// EXPECT: later is {{20, 21, 22, 23}}
