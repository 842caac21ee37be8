#pragma clang diagnostic ignored "-Wc++11-narrowing"
extern "C" {
void observe(void), consume(long), touch(void *);
long opaque(long);
}
struct Record {
  signed char m0;
  short m1;
  unsigned __int128 m2;
};
int table[40] = {5, 4, 24, 26, 22, 24, 17, -1, 8, 3, 26, -7};
long total = 5;
__attribute__((noinline)) unsigned short f1(int x2, signed char x3) {
  x3 = (x3 >> (int)(x3 & 15));
  unsigned v5 = ((unsigned long)total + 2147483647);
  for (int each4 : table) {
    observe();
  }
  int a8[4] = {(int)(x3 - 14), (int)((unsigned)10 << (int)(19 & 15)),
               (int)(v5 + (-6)), (int)(v5 | v5)};
  signed char *p9 = total != x2 ? &x3 : &x3;
  return ((v5 & 1) ^ a8[0]);
}
__attribute__((noinline)) bool f10(long x11, unsigned short x12,
                                   struct Record given, int *cell) {
  unsigned short v14 = f1((0 & (-128)), 5);
  return (~+(given.m2 / 4));
}
int main(void) {
  long v16 = opaque(128);
  long v17 = opaque(17);
  try {
    struct Record r18 = {(signed char)((unsigned long)(-8) * v17), (short)v16,
                         (unsigned __int128)((unsigned long)v17 + 1)};
    int v19 = (r18.m2 / -3);
    f10((int)(v17 == v16), v17, r18, &v19);
  } catch (int) {
  }
}
