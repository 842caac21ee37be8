// Kind c, seed 7106, features: out-parameters rare-constants recursion struct-copies
#include <stdbool.h>
void observe(void), consume(long), touch(void *);
long opaque(long), read_input(long);
struct Record {
  unsigned short m0;
  unsigned __int128 m1;
  int m2 : 7;
};
int table[40] = {19, 3, 11, 11, 2, 15, 29, 1, 21, 18, -6, -2};
static const int fixed[4] = {7, -2, 100, 3};
char text[] = "some words";
long total = 5;
static bool store8(unsigned char x9, double *output10) {
  (*output10) = ((double)x9 / (double)x9);
  long v11 =
      opaque(((*output10) > -1e6 && (*output10) < 1e6 ? (int)(*output10) : 0));
  (*output10) += (0.5f * (float)(-1));
  if (v11 != v11) {
    return false;
  }
  return x9 & 2;
}
static bool store14(long x15, int *output16, short *output17) {
  int n19 = 3;
  int i18 = n19;
  for (; i18 > 0; i18--) {
    (*output17) += 2;
    (*output17) = (int)((float)(*output16) < 3);
    (*output17) = ((*output17) + (unsigned long)(*output17));
    observe();
  }
  observe();
  if ((double)(*output16) >= i18) {
    (*output16) = ((long)(*output16) - (*output16));
  }
  if ((~+(*output17)) < (-4)) {
    (*output17) = (*output17);
  }
  observe();
  return total != (-128);
}
static signed char f1(unsigned char x2, bool x3, unsigned short x4,
                      int *pointer) {
  int *p5 = x3 & 1 ? &(*pointer) : &(*pointer);
  (*p5) = (~+(*pointer));
  signed char v6 = opaque((long)(*p5));
  int v7 = opaque(x2 != 20 ? 404 : (int)v6);
  if ((int)(v7 == 404)) {
    v6 = (total / ((int)(15 & 7) + 1));
  }
  observe();
  consume((long)11);
  consume((long)v7);
  observe();
  double v12 = (double)(int)(v7 == 404);
  if (store8((unsigned char)(x3 + (-8)), &v12)) {
    v7 = (v7 * ((unsigned long)total - (-5)));
  }
  v12 = 32767;
  observe();
  int a13[4] = {
      (int)(x2 & x4), (int)((v12 > -1e6 && v12 < 1e6 ? (int)v12 : 0) + v6),
      (int)((long)(*p5) + 16), (int)((unsigned)(int)(v7 == 404) << 16)};
  a13[(unsigned)a13[0] % 4] = (a13[3] ^ a13[2]);
  short v21 = 1;
  store14((long)(int)(!(v12 > -1e6 && v12 < 1e6 ? (int)v12 : 0)), &a13[0],
          &v21);
  return (((long)v6 - v7) / 16);
}
__attribute__((noinline)) unsigned char f22(unsigned short x23,
                                            signed char x24) {
  x24 = (int)(x23 < 18);
  int v25 = fixed[(unsigned)x24 % 4];
  int *c26 = table;
  int *e27 = table + 8;
  unsigned v28 = (x23 - 13);
  for (; c26 != e27; c26++) {
    v28 += 2;
    if (v25 & 4) {
      (*c26) = total;
      total = ((unsigned long)total + ((unsigned)2 << 3));
      if ((unsigned char)11 != 5) {
        v25 = (-8);
        goto out29;
      }
    }
    v25 = (v25 + (v28 % 4));
    if ((14 & 1) && ((*c26) & 2)) {
      v28 = (((long)v25 * 12) >> 63);
      break;
    }
  }
out29:;
  observe();
  table[(unsigned)total % 40] = (v28 + (-1));
  x24 = v28;
  signed char v30 = f1((int)((double)v28 > v25 ? x23 : 2147483647),
                       ((unsigned long)total << 16), 2147483647, &v25);
  observe();
  return ((x23 + v30) - 9);
}
static bool store33(unsigned x34, int *output35) {
  (*output35) = ((unsigned)(*output35) - ((*output35) / 3));
  long n37 = (int)((*output35) & 7);
  long i36 = 0;
  for (; i36 < n37; i36++) {
    (*output35) = ((*output35) - (i36 + 32767));
  }
  return (*output35) <= 11;
}
static inline __attribute__((always_inline)) struct Record
transform39(struct Record r40, int x41) {
  if (r40.m0) {
    r40.m0 = r40.m2;
  }
  int v42 = opaque(total < 1 ? 1000 : (int)r40.m2);
  if ((int)(v42 != 1000)) {
    r40.m1 = (-2);
  }
  observe();
  consume((long)(-4));
  consume((long)v42);
  observe();
  return r40;
}
static __attribute__((noinline)) unsigned recurse44(int depth45, unsigned x46) {
  if (depth45 == 0) {
    observe();
    return (unsigned)(depth45 & x46);
  }
  unsigned v47 = recurse44(depth45 - 1, (unsigned)(x46 & x46));
  int *c48 = table;
  int *e49 = table + (int)(depth45 & 31);
  for (; c48 < e49; c48++) {
    consume((long)(*c48));
    observe();
  }
  observe();
  observe();
  return (unsigned)depth45 + (unsigned)(v47 / ((int)(v47 & 7) + 1));
}
static __attribute__((noinline)) unsigned recurse52(int depth53, unsigned x54) {
  unsigned char v55 = f22((short)x54, 15);
  if (depth53 == 0) {
    observe();
    return (unsigned)((-3) & v55);
  }
  consume((long)v55);
  observe();
  unsigned v56 = recurse52(depth53 - 1, (unsigned)(total >> 8));
  struct Record r57 = {(unsigned short)127,
                       (unsigned __int128)((unsigned)depth53 << 4),
                       (int)(v56 & 10)};
  struct Record r58 = r57;
  if ((5 - r58.m2) == (-4)) {
    r58.m0 = (r58.m1 / 4);
  } else {
    r58.m0 = 6;
  }
  observe();
  if ((int)(!v56) > 7) {
    r57.m1 = total;
  }
  observe();
  int n59 = (int)(r58.m1 & 7);
  for (int i60 = 0; i60 < n59; i60++) {
    r58 = r57;
  }
  observe();
  observe();
  return (unsigned)v55 + (unsigned)r58.m1;
}
static __attribute__((noinline)) struct Record transform63(struct Record r64,
                                                           int x65) {
  r64.m0 = (r64.m0 + ((unsigned long)total - 0));
  signed char v66 = ((r64.m2 - 127) >> (int)((r64.m2 * r64.m1) & 15));
  return r64;
}
static inline __attribute__((always_inline)) bool
store79(int x80, unsigned char *output81, unsigned long *output82) {
  if (((*output81) & 1) && ((*output82) >= 1)) {
    (*output81) = ((*output82) % 7);
    return false;
  }
  (*output81) = (x80 % ((int)((*output82) & 7) + 1));
  (*output82) = (long)(*output81);
  return (-8) > 9;
}
__attribute__((noinline)) long f31(unsigned x32, struct Record record,
                                   int *pointer) {
  store33((unsigned)(unsigned)(record.m2 & 4 ? x32 : record.m2), &(*pointer));
  observe();
  struct Record r43 = transform39(record, (record.m1 / 4));
  observe();
  record = transform39(r43, (int)(record.m2 > (-4) ? record.m2 : (-4)));
  unsigned v51 = recurse44(2, (unsigned)((*pointer) + record.m1));
  observe();
  unsigned v61 = recurse52((int)((-5) & 3), (unsigned)(0 % 7));
  observe();
  int v62 = opaque(x32 >= 1 ? 1000 : (int)r43.m2);
  if ((int)(v62 != 1000)) {
    v62 = ((v51 - (-8)) >> 4);
  }
  observe();
  consume((long)(int)(v62 != 1000));
  consume((long)v62);
  struct Record r67 = transform63(record, (int)(v62 != 1000));
  observe();
  bool v68 = ((r67.m1 & r67.m2) << 2);
  long n70 = (int)((*pointer) & 3);
  long i69 = n70;
  for (; i69 > 0; i69--) {
    switch ((int)((long)(v61 & 2 ? i69 : v68) & 7)) {
    case 3: {
      v68 = (-5);
      int v72 = ((v68 ^ 10) - ((unsigned)9 + (-2147483647)));
      break;
    }
    case 0: {
      v68 = 10;
      break;
    }
    case 2: {
      v68 = 9;
      break;
    }
    }
    observe();
    short a73[4] = {(short)((unsigned)1 << 2), (short)(r43.m2 - 1),
                    (short)(r67.m2 + 14), (short)((unsigned)127 << 2)};
    a73[(unsigned)a73[3] % 4] = a73[0];
    struct Record r74 = transform63(record, (a73[3] % 3));
    observe();
  }
  observe();
  int n76 = (int)(i69 & 31);
  int i75 = 0;
  for (; i75 < n76; i75++) {
    if ((record.m2 % 3) <= 12) {
      r43.m0 = (2 / ((int)(r67.m0 & 7) + 1));
      break;
    }
    unsigned v78 = recurse52((int)(r67.m2 & 3), (unsigned)i75);
    observe();
  }
  observe();
  record = transform39(record, (r43.m1 % 2));
  unsigned char v83 = (v68 >> 3);
  unsigned long v84 = (-9);
  if (store79((int)r67.m0, &v83, &v84)) {
    x32 = (x32 + (r43.m1 % ((int)(v84 & 7) + 1)));
  }
  observe();
  unsigned char v85 = f22(14, 8);
  observe();
  unsigned char v86 = f22(12, (unsigned char)127);
  unsigned short v87 = (((long)v86 + (-2147483647)) >> 3);
  return 7;
}
int main(void) {
  long v88 = read_input((-2));
  long v89 = read_input(14);
  long v90 = read_input(65535);
  struct Record r91 = {(unsigned short)((unsigned long)v89 << 3),
                       (unsigned __int128)(long)(v89 > 11 ? v89 : 11),
                       (int)((unsigned long)v90 << (int)(15 & 15))};
  int v92 = (r91.m1 / 16);
  f31((v90 ^ total), r91, &v92);
  f31((r91.m1 % ((int)((-2147483647) & 7) + 1)), r91, &v92);
  f31((r91.m1 >> 127), r91, &v92);
}
