// Stores that are shortened, merged or deleted, among them those that LLVM does
// not track: through a pointer, and at an index that is not constant.
//
// RUN: %salvor cc -O1 -g %s %observe -o %t
// RUN: %check-gdb %s %t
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
__attribute__((noinline)) void dirty(void) {
  long junk[40];
  for (int i = 0; i < 40; i++)
    junk[i] = opaque(77);
  send(junk);
}

__attribute__((noinline)) void shortened(void) {
  long v[16];
  __builtin_memset(v + 4, 2, 12 * sizeof(long));
  observe();
  __builtin_memset(v, 1, 10 * sizeof(long));
  send(v);
}

__attribute__((noinline)) void merged(void) {
  union {
    int whole;
    short half[2];
  } u;
  u.whole = 0;
  observe();
  u.half[1] = 5;
  send(&u);
}

__attribute__((noinline)) void untracked(long n) {
  long v[4] = {1, 2, 3, 4};
  long *second = &v[1];
  *second = n;
  observe();
  *second = 7;
  v[n] = 8;
  observe();
  v[n] = 9;
  send(v);
}

__attribute__((noinline)) void droppedBlock(long n) {
  long state = 1;
  long *p = &state;
  if (n > 1)
    *p = 2;
  observe();
  state = 3;
  send(&state);
}

int main(void) {
  dirty();
  shortened();
  merged();
  untracked(opaque(3));
  droppedBlock(opaque(3));
}

// STOP: call 1
// EXPECT: v[4] is 144680345676153346
// EXPECT: v[15] is 144680345676153346
// STOP: call 2
// EXPECT: u.whole is 0
// STOP: inside 3
// EXPECT: up 1: v is {1, 3, 3, 4}
// STOP: call 4
// EXPECT: v is {1, 7, 3, 8} or unavailable
// STOP: call 5
// EXPECT: state is 2 or unavailable
