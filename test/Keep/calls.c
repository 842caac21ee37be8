// Calls of different lines stay apart, and tail calls that recur stay jumps.
//
// RUN: %salvor cc -O2 -g -fkeep-variables -Xclang -llvm-verify-each %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %t
void observe(void);
void consume(long);
long opaque(long);

__attribute__((noinline)) void choose(long wanted) {
  if (wanted) {
    consume(1);
    observe(); // MARK: first
  } else {
    opaque(2);
    observe(); // MARK: second
  }
  consume(0);
}

// Each of these would overflow the stack if its frames were kept.
static long odd(long n, int extra);
__attribute__((noinline)) static long even(long n) {
  long seen = opaque(n);
  return n ? odd(n - 1, seen) : 0;
}
__attribute__((noinline)) static long odd(long n, int extra) {
  consume(extra);
  return even(n);
}

long (*volatile next)(long);
__attribute__((noinline)) long guaranteed(long n) {
  long seen = opaque(n);
  if (!n)
    return 0;
  __attribute__((musttail)) return next(n - 1);
}

int main(void) {
  choose(opaque(1));
  choose(opaque(0));
  next = guaranteed;
  return even(3000000) + guaranteed(3000000);
}

// STOP: inside 1
// EXPECT: up 1: $line is @first
// STOP: inside 2
// EXPECT: up 1: $line is @second
