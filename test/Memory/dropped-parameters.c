// Parameters that are removed, because they are unused or only loaded from.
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

__attribute__((noinline)) static void inner(int level, long value) {
  observe();
  consume(value);
}

__attribute__((noinline)) static void outer(int level, long value) {
  inner(level + 1, value);
  consume(0);
}

static void stop(void) { observe(); }

__attribute__((noinline)) static void varying(long id, double scale) {
  stop();
  consume(0);
}

__attribute__((noinline)) static long promoted(const long *p) {
  long value = *p;
  observe();
  consume(0);
  return value;
}

// The recursion becomes a loop, so the first call's depth goes out of date.
__attribute__((noinline)) static void descend(long n, long depth) {
  observe();
  if (n)
    descend(n - 1, depth + 1);
}

long cells[2] = {7, 8};

int main(void) {
  outer(-42, opaque(1));
  outer(-42, opaque(2));
  long id = opaque(5);
  varying(id + 1, 0.5);
  varying(9, 1.5);
  consume(promoted(&cells[id - 4]));
  long local = opaque(6);
  consume(promoted(&local));
  descend(id - 4, 10);
  descend(0, 20);
}

// STOP: call 2
// EXPECT: level is -41
// EXPECT: up 1: level is -42
// STOP: inside 3
// EXPECT: up 2: id is 6
// EXPECT: up 2: scale is 0.5
// STOP: inside 4
// EXPECT: up 2: id is 9
// STOP: inside 5
// EXPECT: up 1: *p is 8
// STOP: inside 6
// EXPECT: up 1: *p is 6 or unavailable
// STOP: inside 8
// EXPECT: up 1: depth is 11 or unavailable
