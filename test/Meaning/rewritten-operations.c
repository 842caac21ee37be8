// Passes change an operation to suit its users, under the record of a variable
// that has left memory.
//
// RUN: %salvor cc -O2 -g %s %observe -o %t
// RUN: %check-gdb %s %t
// RUN: %same-code -O2 -g %s
void observe(void);
void consume(long);
long opaque(long);

static inline void set_double(double *p, double value) { *p = value; }
static inline void set_int(unsigned *p, unsigned value) { *p = value; }

__attribute__((noinline)) void negated(double x, double y) {
  double slope;
  set_double(&slope, x * -2.5);
  observe();
  consume(y + slope);
}

__attribute__((noinline)) void masked(unsigned x) {
  unsigned low;
  set_int(&low, x & 255);
  observe();
  consume(x < 256 ? low : 7);
}

char text[] = "some words";

__attribute__((noinline)) unsigned long sunk(int x, int from) {
  unsigned long bits;
  unsigned long *p = &bits;
  *p = x & 19;
  int length = 0;
  while (text[(from & 3) + length])
    length++;
  observe();
  return bits | -7UL;
}

int main(void) {
  negated(opaque(4), opaque(1));
  masked(opaque(1000));
  sunk(opaque(5), 1);
}

// STOP: call 1
// EXPECT: slope is -10.0 or unavailable
// STOP: call 2
// EXPECT: low is 232 or unavailable
// STOP: call 3
// EXPECT: bits is 1 or unavailable
