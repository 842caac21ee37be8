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
  unsigned long m0;
  unsigned long m1;
  unsigned m2 : 7;
};
long total = 5;
static inline __attribute__((always_inline)) unsigned long
f1(double x2, struct Record given, int *cell) {
  unsigned char a3[4] = {
      (unsigned char)(int)((x2 > -1e6 && x2 < 1e6 ? (int)x2 : 0) > 65535
                               ? 6
                               : given.m2),
      (unsigned char)((long)(-2147483647) +
                      (x2 > -1e6 && x2 < 1e6 ? (int)x2 : 0)),
      (unsigned char)(int)(given.m1 == 15), (unsigned char)16};
  try {
    check(8 & 2, ((unsigned)a3[3] << (int)(0 & 15)));
    a3[1] = (a3[2] / 2);
    check((given.m2 % 4) < (*cell), (a3[3] - 4));
  } catch (int code5) {
    observe();
  }
  return (a3[1] - (-6));
}
static __attribute__((noinline)) int f9(double x10, int x11, bool x12) {
  struct Record r13 = {(unsigned long)(total & (-2147483647)),
                       (unsigned long)(x11 | 4), (int)((long)x11 * 7)};
  unsigned long v16 = f1(x10, r13, &x11);
  v16 = (v16 + v16);
  unsigned long v17 = f1(x10, r13, &x11);
  return ((3 >> 16) - (v16 & v16));
}
__attribute__((noinline)) unsigned char f19(int x20, signed char x21,
                                            struct Record given) {
  int v32 = f9(3, ((unsigned)x21 << 1), given.m0);
  return (given.m2 & 3);
}
int main(void) {
  long v34 = opaque(65535);
  long v36 = opaque(15);
  try {
    struct Record r37 = {(unsigned long)(unsigned char)v34,
                         (unsigned long)((unsigned long)v36 * v36),
                         (int)((-128) + 18)};
    f19(11, 5, r37);
  } catch (int) {
  }
}
