#include <stdbool.h>
void observe(void), consume(long), touch(void *);
long opaque(long);
struct Record {
  int m0;
  unsigned m1 : 10;
  int m2 : 12;
};
long total = 5;
static inline __attribute__((always_inline)) short
f1(unsigned x2, int x3, int x4, unsigned short x5) {
  observe();
  observe();
  return 13;
}
__attribute__((noinline)) long f7(long x8, unsigned char x9, double x10) {
  short v11 = f1(9, (x10 > -1e6 && x10 < 1e6 ? (int)x10 : 0), total, 128);
  return (v11 >> (int)(((unsigned)v11 << 16) & 15));
}
__attribute__((noinline)) signed char f12(int x13, long x14, int x15,
                                          struct Record given) {
  int v16 = ((given.m2 >> 1) & (given.m2 * 15));
  int *p28 = x15 >= 6 ? &x15 : &v16;
  *p28 = x15;
  long v29 = f7((long)(x15 > x14 ? x15 : x14), 12, 17);
  return ((v16 % ((int)(15 & 7) + 1)) >> 4);
}
int main(void) {
  long v33 = opaque(12);
  struct Record r34 = {(int)(v33 >> 8), (int)(v33 >> 8), (int)(-7)};
  f12((r34.m2 * (-5)), ((unsigned)r34.m1 << 31), total, r34);
}
