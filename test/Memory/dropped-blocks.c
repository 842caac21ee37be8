// A variable whose address is taken ends up in registers, and the block that
// assigns it is dropped, speculated or loses its call.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %same-code -O2 -g %s
// RUN: %salvor cc -Og -g %s %observe -o %t
// RUN: %check-gdb %s %t
void observe(void);
void consume(long);
long opaque(long);

static inline void set(int *p, int value) { *p = value; }

__attribute__((noinline)) void before_loop(int wanted) {
  int x = 0;
  consume(0);
  if (wanted) {
    set(&x, 1);
    do
      observe();
    while (opaque(0));
  }
}

__attribute__((noinline)) void hoisted_call(int wanted) {
  int x = 0;
  consume(0);
  if (wanted) {
    set(&x, 1);
    observe();
    consume(1);
    consume(4);
  } else {
    set(&x, 2);
    observe();
    opaque(2);
    opaque(3);
  }
}

__attribute__((noinline)) void through_pointer(int wanted, int value) {
  int x = -8;
  consume(0);
  if (wanted) {
    int *p = &x;
    *p = value;
  }
  observe();
  consume(0);
}

__attribute__((noinline)) void peeled(int x) {
  unsigned long n = x & 3;
  for (unsigned long i = 0; i < n; i++) {
    int *p = &x;
    *p = 8;
  }
  observe();
  consume(x >> 16);
}

int main(void) {
  before_loop(opaque(1));
  hoisted_call(opaque(1));
  through_pointer(opaque(1), opaque(5));
  peeled(opaque(4));
}

// STOP: call 1
// EXPECT: x is 1 or unavailable
// STOP: call 2
// EXPECT: x is 1 or unavailable
// STOP: call 3
// EXPECT: x is 5 or unavailable
// STOP: call 4
// EXPECT: x is 4 or unavailable
