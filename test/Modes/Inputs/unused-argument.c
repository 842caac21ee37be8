// The records of x28, which is never used, name a register that nothing sets.
#include <stdbool.h>
void observe(void), consume(long), touch(void *);
long opaque(long);
struct Record {
  unsigned short m0;
  float m1;
};
long total = 5;
static inline __attribute__((always_inline)) unsigned
f1(int x2, int x3, int x4, long x5, struct Record given, int *cell) {
  int *p6 = x4 == given.m1 ? &x2 : &x4;
  consume((long)(*p6));
  switch ((int)(((long)(*p6) - (*cell)) & 7)) {
  case 5: {
  }
    total = 8;
    goto out10;
  }
out10:;
  observe();
  return (long)((x5 / 3) < 16 ? (x5 / 3) : 16);
}
__attribute__((noinline)) short f26(bool x27, unsigned __int128 x28,
                                    struct Record given) {
  double v29 = ((-given.m1) / (double)given.m0);
  int v30 = total;
  unsigned v31 = f1(
      ((unsigned)(given.m1 > -1e6 && given.m1 < 1e6 ? (int)given.m1 : 0) << 16),
      (int)((v29 > -1e6 && v29 < 1e6 ? (int)v29 : 0) == v29), (-2), (-1), given,
      &v30);
  int v32 = ((v31 - (-5)) / 7);
  return (((long)v32 * 8) - 13);
}
int main(void) {
  long v36 = opaque((-3));
  long v37 = opaque(7);
  struct Record r38 = {(unsigned short)(v36 & v37), (float)(float)v37};
  f26(12, total, r38);
}
