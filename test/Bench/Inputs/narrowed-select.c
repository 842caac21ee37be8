// A generated program. Instruction selection computes only the low half of v8
// for one of its users.
#include <stdbool.h>
void observe(void), consume(long), touch(void *);
long opaque(long);
struct Record {
  unsigned char m0;
  int m1 : 12;
  int m2;
};
int table[40] = {13, 0, 29, 11, 27, 4, -3, 29, 0, 24, 1, 4};
static const int fixed[4] = {7, -2, 100, 3};
char text[] = "some words";
long total = 5;
static inline __attribute__((always_inline)) long f1(unsigned x2, double x3,
                                                     unsigned char x4) {
  long v5 = x4;
  consume(v5);
  int v6 = opaque((long)(x2 == (-4) ? v5 : (-6)));
  consume((long)v6);
  bool v7 = (int)((unsigned long)(x3 > -1e6 && x3 < 1e6 ? (int)x3 : 0) - total);
  consume((long)v7);
  unsigned long v8 = ((-v7) + (x4 * (-3)));
  consume((long)v8);
  unsigned long v9 =
      (unsigned long)((v8 + v7) > (int)(20 & 1) ? (v8 + v7) : (int)(20 & 1));
  consume((long)v9);
  unsigned short v10 = v8;
  consume((long)v10);
  int v11 = opaque((total - v9));
  consume((long)v11);
  bool v12 = ((v9 - 17) >> 16);
  consume((long)v12);
  unsigned long v13 = (~+((unsigned)v11 - 128));
  consume((long)v13);
  unsigned char v14 = (long)(v13 << 1);
  consume((long)v14);
  bool v15 = ((-2) - (int)(15 > 19 ? 15 : 19));
  consume((long)v15);
  float v16 = ((x3 + x3) * ((float)v13 * (float)v15));
  consume((long)(v16 > -1e6 && v16 < 1e6 ? (int)v16 : 0));
  observe();
  consume((long)v7);
  consume((long)(v16 > -1e6 && v16 < 1e6 ? (int)v16 : 0));
  consume((long)(-2));
  consume((long)(v16 > -1e6 && v16 < 1e6 ? (int)v16 : 0));
  consume((long)v6);
  consume((long)x2);
  observe();
  bool v17 = (v13 & (v7 & v10));
  consume((long)v17);
  signed char v18 = ((x2 * v14) << 3);
  consume((long)v18);
  unsigned v19 = x4;
  consume((long)v19);
  unsigned long v20 = opaque(v10);
  consume((long)v20);
  observe();
  consume((long)v20);
  consume((long)v17);
  return total;
}
__attribute__((noinline)) float f21(short x22, struct Record given) {
  int v23 = ((int)(total <= given.m2 ? 19 : given.m0) +
             ((unsigned long)given.m2 + total));
  consume((long)v23);
  signed char v24 = ((int)(v23 > 16 ? v23 : 16) / -3);
  consume((long)v24);
  double v25 = (((float)given.m2 / (float)(-1)) / (double)x22);
  consume((long)(v25 > -1e6 && v25 < 1e6 ? (int)v25 : 0));
  short v26 = v24;
  consume((long)v26);
  long v27 = opaque((v24 + v26));
  consume(v27);
  float v28 = ((v25 / (float)(-2147483647)) - (v25 * v25));
  consume((long)(v28 > -1e6 && v28 < 1e6 ? (int)v28 : 0));
  long v29 = ((x22 - 255) * 16);
  consume(v29);
  int v30 = given.m0;
  consume((long)v30);
  long v31 = ((given.m0 - v26) < 0 ? -(given.m0 - v26) : +(given.m0 - v26));
  consume(v31);
  unsigned v32 =
      (((unsigned long)v31 + (v25 > -1e6 && v25 < 1e6 ? (int)v25 : 0)) + (-1));
  consume((long)v32);
  unsigned char v33 = (((unsigned)v30 << (int)(v32 & 15)) + (v32 / 2));
  consume((long)v33);
  bool v34 = opaque(((-9) - (-128)));
  consume((long)v34);
  observe();
  consume((long)v33);
  consume((long)v33);
  consume((long)3);
  consume((long)v23);
  consume((long)v30);
  consume((long)v34);
  long v35 = f1((7 & (-9)), (-1), (0 / 10));
  observe();
  int v36 = v31;
  consume((long)v36);
  unsigned v37 = v31;
  consume((long)v37);
  long v38 = v37;
  consume(v38);
  unsigned long v39 = (v33 & (-3));
  consume((long)v39);
  observe();
  consume((long)v39);
  consume((long)v39);
  return ((v28 - 3.0f) *
          ((float)(-2147483647) < v28 ? (float)(-2147483647) : v28));
}
__attribute__((noinline)) signed char f40(unsigned long x41, long x42,
                                          long x43) {
  signed char v44 = ((~+x41) | ((-7) ^ (-9)));
  consume((long)v44);
  unsigned long v45 = ((x42 - x41) % ((int)(total & 7) + 1));
  consume((long)v45);
  int v46 =
      (unsigned long)((v45 - (-2)) < (x42 ^ x43) ? (v45 - (-2)) : (x42 ^ x43));
  consume((long)v46);
  signed char v47 = ((unsigned)(v46 / 2) * (-1));
  consume((long)v47);
  short v48 = ((~+x43) ^ 2147483647);
  consume((long)v48);
  bool v49 = ((unsigned long)x43 * v46);
  consume((long)v49);
  unsigned long v50 = opaque(((unsigned)v46 + 12));
  consume((long)v50);
  int v51 = ((unsigned)((-2147483647) % 7) + 2);
  consume((long)v51);
  int v52 = opaque(((unsigned)v48 << 16));
  consume((long)v52);
  bool v53 = ((v45 / 2) - v51);
  consume((long)v53);
  signed char v54 = ((v48 & x41) << 8);
  consume((long)v54);
  float v55 = (((double)v47 * 0.1) + (1e3 / 3.0f));
  consume((long)(v55 > -1e6 && v55 < 1e6 ? (int)v55 : 0));
  observe();
  consume((long)v54);
  consume((long)v54);
  consume((long)v49);
  consume((long)v48);
  consume((long)v51);
  consume((long)v51);
  long v56 = f1((-9), (v55 < v55 ? v55 : v55), (-1));
  observe();
  float v57 =
      (((float)v56 + (float)v56) < 0.5f ? ((float)v56 + (float)v56) : 0.5f);
  consume((long)(v57 > -1e6 && v57 < 1e6 ? (int)v57 : 0));
  float v58 = opaque(v54);
  consume((long)(v58 > -1e6 && v58 < 1e6 ? (int)v58 : 0));
  long v59 = (((v55 > -1e6 && v55 < 1e6 ? (int)v55 : 0) -
               (v57 > -1e6 && v57 < 1e6 ? (int)v57 : 0)) +
              (20 - (v57 > -1e6 && v57 < 1e6 ? (int)v57 : 0)));
  consume(v59);
  unsigned short v60 =
      (((v58 > -1e6 && v58 < 1e6 ? (int)v58 : 0) + 2) - (11 & (-1)));
  consume((long)v60);
  observe();
  consume(v56);
  consume((long)v60);
  return ((v48 + (-1)) + 10);
}
int main(void) {
  long v61 = opaque(20);
  long v62 = opaque(15);
  long v63 = opaque((-1));
  f40(10, (v63 / ((int)((-2) & 7) + 1)), (19 % 4));
  f40((-2), (v63 >> 2), ((unsigned long)(-1) * v63));
  f40((total ^ 128), 1, ((unsigned long)v63 << 63));
}
