// A generated program. A select becomes a phi, into which the computation of v8
// is folded.
#include <stdbool.h>
void observe(void), consume(long), touch(void *);
long opaque(long);
struct Record {
  int m0;
  int m1 : 9;
};
int table[40] = {26, 13, 9, 22, 5, 9, 8, 24, 4, -5, -7, 17};
static const int fixed[4] = {7, -2, 100, 3};
char text[] = "some words";
long total = 5;
static __attribute__((noinline)) signed char f1(int x2, int *cell) {
  float v3 = (0.1 / ((float)x2 * (double)(*cell)));
  consume((long)(v3 > -1e6 && v3 < 1e6 ? (int)v3 : 0));
  long v4 = ((v3 > -1e6 && v3 < 1e6 ? (int)v3 : 0) % 10);
  consume(v4);
  long v5 = ((unsigned long)(v4 & 8) + (v4 >> 1));
  consume(v5);
  bool v6 = ((~+(v3 > -1e6 && v3 < 1e6 ? (int)v3 : 0)) | 9);
  consume((long)v6);
  unsigned long v7 = opaque((-3));
  consume((long)v7);
  int v8 = (((unsigned)(v3 > -1e6 && v3 < 1e6 ? (int)v3 : 0) *
             (v3 > -1e6 && v3 < 1e6 ? (int)v3 : 0)) -
            3);
  consume((long)v8);
  unsigned char v9 = (~+(65535 + 4));
  consume((long)v9);
  unsigned v10 = (int)(((-4) & 2) > 16 ? ((-4) & 2) : 16);
  consume((long)v10);
  unsigned long v11 = (int)(v6 & 4);
  consume((long)v11);
  unsigned short v12 = opaque((total >> 4));
  consume((long)v12);
  short v13 = (unsigned long)(total <= (-4) ? ((unsigned long)v5 - v12) : 14);
  consume((long)v13);
  unsigned v14 = opaque(((unsigned)v13 - x2));
  consume((long)v14);
  observe();
  consume((long)(-7));
  consume((long)x2);
  consume((long)v11);
  consume((long)v12);
  consume((long)v13);
  consume((long)v10);
  observe();
  int v15 = ((v14 / ((int)(v9 & 7) + 1)) + (x2 - v14));
  consume((long)v15);
  signed char v16 = (((unsigned long)v4 + 2) + (v8 >> 31));
  consume((long)v16);
  bool v17 = ((unsigned)(v16 & x2) << 2);
  consume((long)v17);
  unsigned long v18 = opaque((v17 - 9));
  consume((long)v18);
  observe();
  consume((long)v17);
  consume((long)v18);
  return (v12 - (v18 % 4));
}
__attribute__((noinline)) unsigned f19(long x20, unsigned x21, short x22,
                                       unsigned long x23, unsigned short x24,
                                       int x25, double x26, unsigned long x27) {
  unsigned char v28 = ((x23 | 7) / 7);
  consume((long)v28);
  long v29 = opaque(v28);
  consume(v29);
  signed char v30 = v29;
  consume((long)v30);
  unsigned __int128 v31 = ((v30 ^ (-6)) - v30);
  consume((long)v31);
  short v32 = (unsigned long)(v28 != (-8) ? (v29 + x23) : v28);
  consume((long)v32);
  int v33 = ((unsigned long)(x20 % ((int)((-5) & 7) + 1)) << 3);
  consume((long)v33);
  bool v34 = (((long)v33 + (-128)) + (int)(v32 == v33 ? v33 : 8));
  consume((long)v34);
  long v35 = (x27 & (v33 % 3));
  consume(v35);
  short v36 = (~+((unsigned long)v33 - v35));
  consume((long)v36);
  int v37 = (((-5) ^ 16) & 13);
  consume((long)v37);
  unsigned long v38 = ((v29 ^ 2) & 18);
  consume((long)v38);
  short v39 = ((x25 + v38) + (v38 / 2));
  consume((long)v39);
  observe();
  consume((long)v34);
  consume((long)x23);
  consume((long)x22);
  consume((long)v39);
  consume((long)v39);
  consume((long)x25);
  signed char v40 = f1((int)((-5) <= 20), &v37);
  observe();
  signed char v41 = (int)((-2147483647) > 16 ? (int)v32 : 12);
  consume((long)v41);
  long v42 = ((total ^ x23) - 11);
  consume(v42);
  long v43 = ((long)v40 - 20);
  consume(v43);
  unsigned v44 = (unsigned long)(v41 < 2147483647 ? ((unsigned long)v33 - v42)
                                                  : 2147483647);
  consume((long)v44);
  observe();
  consume((long)127);
  consume((long)9);
  return v36;
}
__attribute__((noinline)) short f45(unsigned char x46, unsigned short x47,
                                    int *cell) {
  short v48 = ((long)(*cell) + 2);
  consume((long)v48);
  float v49 = opaque((v48 + x46));
  consume((long)(v49 > -1e6 && v49 < 1e6 ? (int)v49 : 0));
  int v50 = ((unsigned)((*cell) | 16) - (-2147483647));
  consume((long)v50);
  int v51 = opaque(((*cell) / 7));
  consume((long)v51);
  double v52 = ((-v49) + v49);
  consume((long)(v52 > -1e6 && v52 < 1e6 ? (int)v52 : 0));
  long v53 = opaque((v48 - (v52 > -1e6 && v52 < 1e6 ? (int)v52 : 0)));
  consume(v53);
  unsigned long v54 = (((unsigned long)v53 * x46) >> 4);
  consume((long)v54);
  int v55 = v51;
  consume((long)v55);
  float v56 = ((-v49) * (double)11);
  consume((long)(v56 > -1e6 && v56 < 1e6 ? (int)v56 : 0));
  unsigned short v57 = total;
  consume((long)v57);
  long v58 = ((v54 % 10) / ((int)(v57 & 7) + 1));
  consume(v58);
  long v59 = opaque((x46 / 16));
  consume(v59);
  observe();
  consume((long)x47);
  consume((long)12);
  consume((long)v51);
  consume((long)v54);
  consume(v59);
  consume((long)v57);
  unsigned v60 =
      f19((-9), 2147483647, (4 * v54), ((unsigned long)v59 - (-4)),
          ((unsigned)6 + v55), x46, (v49 * (double)v51), (x47 + x46));
  observe();
  unsigned short v61 = (((unsigned long)v58 + v58) & (unsigned short)v60);
  consume((long)v61);
  unsigned char v62 = opaque(((-2147483647) ^ 127));
  consume((long)v62);
  double v63 = ((0.5f - v56) - (3.0f - v52));
  consume((long)(v63 > -1e6 && v63 < 1e6 ? (int)v63 : 0));
  double v64 = ((v63 + v63) + (-v49));
  consume((long)(v64 > -1e6 && v64 < 1e6 ? (int)v64 : 0));
  observe();
  consume((long)(v64 > -1e6 && v64 < 1e6 ? (int)v64 : 0));
  consume((long)(v56 > -1e6 && v56 < 1e6 ? (int)v56 : 0));
  return (((unsigned long)(-2) + total) -
          ((v64 > -1e6 && v64 < 1e6 ? (int)v64 : 0) % 7));
}
int main(void) {
  long v65 = opaque(1);
  long v66 = opaque((-5));
  long v67 = opaque(11);
  int v68 = ((unsigned long)v67 + v67);
  f45((-128), ((unsigned long)total - v65), &v68);
  f45(((unsigned)v68 - 12), 5, &v68);
  f45(((unsigned long)v65 + (-9)), (int)(v68 >= 15), &v68);
}
