// Scalars that have become the lanes of a vector.
//
// RUN: %salvor cc -O2 -g -fkeep-variables %s %observe -o %t
// RUN: %check-gdb %s %t
void observe(void);
void consume(long);
long opaque(long);

__attribute__((noinline)) static void shift(int *restrict out,
                                            const int *restrict in) {
  int w = in[0] + 5, x = in[1] + 6, y = in[2] + 7, z = in[3] + 8;
  out[0] = w, out[1] = x, out[2] = y, out[3] = z;
  observe();
}

int main(void) {
  int in[4] = {1, 2, 3, opaque(4)}, out[4];
  shift(out, in);
  consume(out[0]);
}

// STOP: inside 1
// EXPECT: up 1: w is 6
// EXPECT: up 1: z is 12
