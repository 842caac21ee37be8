#include <stdbool.h>
void observe(void), consume(long), touch(void *);
long opaque(long);
struct Record {
  long m0;
  int m1 : 4;
  unsigned m2 : 4;
};
int table[40] = {29, -5, 25, -4, 4, -5, 8, 14, 20, 19, 25, 6};
long total = 5;
static unsigned long f1(unsigned short x2, struct Record given, int *cell) {
  unsigned v8 = (10 ^ given.m1);
  while (v8) {
    v8 >>= 1;
  }
  int *c11 = table;
  int *e12 = table + 1;
  for (; c11 != e12; c11++) {
    v8 += 2;
  }
  observe();
  bool v16 = ((unsigned long)(v8 & total) << 63);
  return ((v16 & 1) - (v16 / -3));
}
__attribute__((noinline)) bool f17(unsigned char x18, long x19, long x20,
                                   bool x21, int x22, bool x23, bool x24,
                                   long x25) {
  struct Record r30 = {(long)(x22 >> 8), (int)(unsigned char)x25,
                       (int)(total % ((int)(x24 & 7) + 1))};
  unsigned long v32 = f1((2 / 7), r30, &x22);
  return ((unsigned long)(r30.m0 >> 3) * (r30.m2 + 0));
}
int main(void) {
  long v33 = opaque(13);
  long v34 = opaque(0);
  long v35 = opaque((-9));
  f17(total, ((unsigned long)v33 * v35), (int)v35, ((unsigned long)v35 - 16),
      (-1), 65535, ((unsigned long)v34 + v34), ((unsigned long)v35 + 128));
}
