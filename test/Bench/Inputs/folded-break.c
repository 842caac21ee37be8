#include <stdbool.h>
void observe(void), consume(long), touch(void *);
long opaque(long);
int table[40] = {17, -5, 26, -8, 4, -7, 2, 30, 23, -5, -8, 11};
long total = 5;
static inline __attribute__((always_inline)) int f1(unsigned x2, int x3) {
  return x3;
}
__attribute__((noinline)) int f8(long x9, short x10, unsigned x11) {
  unsigned v23 = ((x11 & 14) - 16);
  int v24 = f1((long)v23, x11);
  double v25 = opaque(((unsigned)v24 << 2));
  return f1((-4), ((v25 > -1e6 && v25 < 1e6 ? (int)v25 : 0) >> 1));
}
__attribute__((noinline)) long f27(float x28, long x29, unsigned x30,
                                   double x31, short x32, int x33,
                                   unsigned long x34, double x35, int *cell) {
  short i36 = 0;
  int v40 = f8(14, i36, (x35 > -1e6 && x35 < 1e6 ? (int)x35 : 0));
  int v41 = f1(x32, (v40 | i36));
  short n43 = (int)(19 & 7);
  for (short i42 = 0; i42 < n43; i42++) {
    x32 += -1;
    int v45 = table[i42];
    if ((-x32) <= v45) {
      v41 = (-1);
    }
    if (!(x31 > -1e6 && x31 < 1e6 ? (int)x31 : 0)) {
      break;
    }
  }
  observe();
  return ((v41 | v41) >> 31);
}
int main(void) {
  long v49 = opaque(2147483647);
  int v50 = ((unsigned long)v49 + 16);
  f27(32767, 6, (v50 % 7), (float)v50, ((unsigned)v50 + 2147483647),
      ((unsigned long)total - v50), ((-6) * 128), (-6), &v50);
}
