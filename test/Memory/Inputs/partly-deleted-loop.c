// Kind c, seed 7292, features: arrays rare-constants struct-copies unions
#include <stdbool.h>
void observe(void), consume(long), touch(void *);
long opaque(long), read_input(long);
struct Record {
  int m0 : 4;
  unsigned short m1;
};
int table[40] = {23, -7, -1, 23, 5, 29, -9, 30, 26, -6, 0, 18};
static const int fixed[4] = {7, -2, 100, 3};
char text[] = "some words";
long total = 5;
static __attribute__((noinline)) signed char
f1(double x2, signed char x3, short x4, bool x5, int *pointer) {
  double v6 = x2;
  if (((-2147483647) | 1) != (-9)) {
    x2 = (-8);
    return x5;
  }
  observe();
  return ((x3 & (-9)) | (-2147483647));
}
__attribute__((noinline)) short f7(bool x8, unsigned x9, unsigned long x10,
                                   unsigned short x11, int x12, unsigned x13,
                                   unsigned long x14, unsigned long x15) {
  x15 = (4 - 15);
  int v16 = opaque(x15 & 1 ? 1000 : (int)x15);
  unsigned long v17 =
      ((unsigned long)(int)(v16 == 1000) << 8) + (int)(v16 == 1000);
  observe();
  consume((long)(v17 >> 8));
  consume((long)v16);
  observe();
  if (x15 < x9) {
    v16 = 3;
    return 65535;
  }
  signed char v18 = f1((-6), x10, (x15 | 11), (unsigned char)x10, &v16);
  observe();
  return v16;
}
static inline __attribute__((always_inline)) void
fill30(signed char *elements) {
  for (int i31 = 0; i31 < 5; i31++) {
    touch(&total);
    if ((float)elements[i31] <= 15) {
      elements[i31] = (elements[i31] * 3);
    }
    unsigned n33 = (int)(elements[i31] & 31);
    unsigned v34 = (elements[i31] / 7);
    for (unsigned i32 = n33; i32 > 0; i32--) {
      v34 += 1;
      int v36 = ((i32 + 6) - (elements[i31] | v34));
    }
    observe();
  }
}
union Word {
  unsigned long long whole;
  unsigned halves[2];
  struct {
    short low;
    unsigned short middle;
    int high;
  } fields;
};
__attribute__((noinline)) signed char f19(unsigned char x20, unsigned char x21,
                                          int x22, unsigned long x23, int x24,
                                          short x25, unsigned long x26,
                                          unsigned char x27) {
  long v28 = opaque(x23 & 2 ? -32000 : (int)11);
  if ((int)(v28 != -32000)) {
    x25 = (((unsigned)x24 + x27) / 3);
  }
  observe();
  consume((long)x26);
  consume(v28);
  observe();
  signed char a29[5] = {(signed char)v28, (signed char)x24,
                        (signed char)(int)(v28 != -32000)};
  fill30(a29);
  for (int i37 = 0; i37 < 5; i37++) {
    a29[i37] = (1 * a29[(unsigned)x27 % 5]);
    if ((a29[i37] & a29[i37]) == (-6)) {
      a29[i37] = (a29[(unsigned)x27 % 5] + 4);
    }
    x23 = (-9);
  }
  observe();
  long n39 = (int)(15 & 31);
  for (long i38 = 0; i38 < n39; i38++) {
    x24 = ((a29[0] - 7) * (128 - 7));
    observe();
  }
  observe();
  int u41_active = 0;
  union Word u41 = {(unsigned long)a29[(unsigned)x27 % 5]};
  unsigned long v42 = (unsigned)u41.fields.low;
  if ((unsigned)u41.fields.low & 4) {
    u41.whole = v42 + 0;
    u41_active = 0;
    observe();
  }
  observe();
  struct Record r43 = {(int)(v28 >> 16),
                       (unsigned short)((int)(v28 != -32000) & 5)};
  struct Record r44 = {
      (int)(r43.m1 & 0),
      (unsigned short)(long)((unsigned)u41.fields.low < 0 ? r43.m1 : v28)};
  x23 = (x23 - (x25 - r44.m1));
  x25 = (r44.m0 - (-1));
  observe();
  x21 = 19;
  int n45 = (int)(r44.m0 & 3);
  for (int i46 = 0; i46 < n45; i46++) {
    r44 = r43;
    observe();
  }
  observe();
  if ((x26 - 255) < 15) {
    x20 = 15;
    for (int i47 = 0; i47 < 5; i47++) {
      v42 = (v42 + ((unsigned)a29[4] << 3));
      a29[i47] = ((unsigned)x22 + 7);
    }
    if (a29[(unsigned)x27 % 5] & 4) {
      r44.m1 = 19;
      unsigned short v48 = ((r44.m1 ^ r44.m1) + (r44.m1 % 7));
      short v49 = (unsigned long)((int)(v28 != -32000) % 2);
    }
  }
  observe();
  unsigned v50 = (r43.m1 % 3);
  int v51 = 0;
  while (v50) {
    v50 >>= 1;
    v51++;
  }
  observe();
  for (int i52 = 0; i52 < 5; i52++) {
    a29[i52] = (int)(x20 >= x21 ? 1 : a29[(unsigned)x27 % 5]);
    if ((a29[i52] - i52) < 7) {
      r43 = r44;
    }
  }
  unsigned v53 = ((r44.m0 >> 4) - (v42 & v51));
  short v54 =
      f7(5, (-128), ((unsigned)x22 + a29[4]), 7, ((long)(-4) * (-2147483647)),
         (v51 / ((int)(v51 & 7) + 1)), (-8), 11);
  observe();
  bool v55 = opaque((v53 / 16));
  return f1(3.0f, (-1), 16, (r44.m1 / 4), &x22);
}
int main(void) {
  long v56 = read_input(1);
  long v57 = read_input(19);
  long v58 = read_input((-2));
  f19(65535, (v57 | v58), 255, 18, v58, v57, (v57 / ((int)(v58 & 7) + 1)), 15);
  f19((v56 & 10), (unsigned short)v56, (-5), (v57 >> 3), 2, 3,
      ((unsigned long)total * (-2)), (v56 >> (int)(127 & 15)));
  f19(((unsigned long)v58 * 19), (long)(v57 != v58 ? v57 : 17), 5,
      ((unsigned long)v58 + (-3)), (v56 / 7),
      ((unsigned long)v58 << (int)((-9) & 15)), (v58 >> 16),
      ((unsigned long)10 - v58));
}
