// Passes change what flows into a phi, or fold its only user into it.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %salvor cc -O1 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %same-code -O2 -g %s
void observe(void);
void consume(long);
long opaque(long);

struct fields {
  int low : 5;
  unsigned kind : 24;
  unsigned high : 8;
};

__attribute__((noinline)) void dead_bits(struct fields given) {
  switch (given.kind & 7) {
  case 2:
    given.high = 3;
  case 3:
    break;
  default:
    given.high = 0;
  }
  observe();
  consume(given.high);
}

__attribute__((noinline)) long folded(unsigned seed) {
  signed char level = seed % 10;
  unsigned long n = level & 3;
  for (unsigned long i = 0; i < n; i++)
    level = -9;
  observe();
  return ~(level + level);
}

__attribute__((noinline)) void only_tested(unsigned bits) {
  int length = 0;
  while (bits) {
    bits >>= 1;
    length++;
  }
  observe();
  if (length)
    consume(0);
}

int main(void) {
  dead_bits((struct fields){-11, opaque(2), 1});
  folded(opaque(20));
  only_tested(opaque(2000));
}

// STOP: call 1
// EXPECT: given.low is -11 or unavailable
// STOP: call 2
// EXPECT: level is 0 or unavailable
// STOP: call 3
// EXPECT: length is 11 or unavailable
