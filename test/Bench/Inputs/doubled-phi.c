#include <stdbool.h>
void observe(void), consume(long), touch(void *);
long opaque(long);
struct Record {
  int m0;
  float m1;
};
long total = 5;
static inline __attribute__((always_inline)) float f1(unsigned short x2,
                                                      int x3) {
  unsigned long a6[4] = {0};
  long v7 = ((a6[3] + (-3)) + a6[2]);
  observe();
  if ((x3 & 1) && (x3 < 12)) {
    v7 = 2147483647;
  }
  v7 = (v7 + ((unsigned long)v7 + 0));
  return (((float)x2 - (double)a6[2]) * ((float)v7 / (double)x3));
}
static double f8(unsigned long x9, int x10) {
  float v12 = f1((long)255, (-9));
  float v13 = f1(127, (4 & x9));
  float v14 = (((float)x10 + 0.5f) + v13);
  return ((v13 * v14) + ((double)total * v14));
}
__attribute__((noinline)) long f15(double x16, unsigned long x17, double x18,
                                   struct Record given) {
  float v19 = f1(12, total);
  double v20 =
      f8(((v19 > -1e6 && v19 < 1e6 ? (int)v19 : 0) % ((int)((-9) & 7) + 1)),
         ((-9) - (x16 > -1e6 && x16 < 1e6 ? (int)x16 : 0)));
  return ((long)(x18 > -1e6 && x18 < 1e6 ? (int)x18 : 0) % 3);
}
int main(void) {
  long v22 = opaque(0);
  long v23 = opaque(11);
  struct Record r24 = {(int)(v23 >> 63), (float)((double)v22 + 3.0f)};
  f15((1e3 + 0.1), (v22 % -3), ((double)v22 + 3.0f), r24);
}
