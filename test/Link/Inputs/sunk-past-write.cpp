#pragma clang diagnostic ignored "-Wc++11-narrowing"
extern "C" {
void observe(void), consume(long), touch(void *);
long opaque(long);
}
__attribute__((noinline)) void check(bool fails, int code) {
  if (fails)
    throw code;
}
struct Record {
  unsigned short m0;
  int m1;
  unsigned m2 : 10;
  unsigned char m3;
};
static inline __attribute__((always_inline)) bool
f1(short x2, unsigned short x3, double x4, int *cell) {
  try {
    (*cell) = (-4);
    check(((unsigned)1 << 1) >= 17,
          ((x4 > -1e6 && x4 < 1e6 ? (int)x4 : 0) / ((int)(5 & 7) + 1)));
  } catch (int code5) {
  }
  observe();
  return (long)((unsigned)(*cell) * x2);
}
__attribute__((noinline)) int f7(unsigned long x8, unsigned long x9,
                                 struct Record given) {
  int v10 = (given.m2 - 14);
  bool v11 = f1(7, 3, (1e3 - (float)given.m3), &v10);
  return ((v11 / ((int)(2 & 7) + 1)) - (given.m2 >> 3));
}
__attribute__((noinline)) unsigned short f12(unsigned x13, unsigned x14,
                                             unsigned __int128 x15, bool x16,
                                             struct Record given) {
  struct Record r17 = given;
  int v21 = f7((r17.m1 & r17.m1), given.m2, given);
  return ((given.m0 >> 31) >> 1);
}
int main(void) {
  long v22 = opaque((-4));
  long v23 = opaque(16);
  long v24 = opaque(2);
  try {
    struct Record r25 = {(unsigned short)(int)(v24 < (-128)),
                         (int)((unsigned long)v23 + v24), (int)(v24 % 10),
                         (unsigned char)v24};
    f12(4, (v22 | 18), (~+v23), (-2147483647), r25);
  } catch (int) {
  }
}
