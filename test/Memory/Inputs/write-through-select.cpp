// Kind c++, seed 7075, features: classes std-map struct-copies wrapping-counters
#include <map>
#pragma clang diagnostic ignored "-Wc++11-narrowing"
extern "C" {
void observe(void), consume(long), touch(void *);
long opaque(long), read_input(long);
}
struct Record {
  short m0;
  int m1 : 7;
  unsigned m2 : 3;
  float m3;
};
int table[40] = {14, 21, 25, 22, 18, 16, 22, 30, 11, -2, 20, 6};
static const int fixed[4] = {7, -2, 100, 3};
char text[] = "some words";
long total = 5;
struct Class6 {
  int m3;
  unsigned long m4;
  Class6(int x7) : m3(1), m4(0) {}
  __attribute__((noinline)) int method5(int x8) {
    if (x8 & 4) {
      m3 = ((unsigned)m3 - (x8 ^ m3));
    }
    if ((int)(x8 <= m4 ? x8 : m3) != total) {
      m4 = ((long)x8 + (-7));
    }
    return (x8 | 12);
  }
};
struct Tally {
  unsigned long sum;
  unsigned step;
  void add(unsigned times) {
    sum += step * times;
    observe();
  }
};
static __attribute__((noinline)) signed char
f1(unsigned x2, struct Record record, int *pointer) {
  Class6 object9((int)record.m0);
  int v10 = object9.method5((int)((*pointer) >= 5));
  unsigned short v11 = ((v10 % ((int)(v10 & 7) + 1)) & 10);
  std::map<int, unsigned char> map12;
  map12[1] = (unsigned char)((long)v11 + v10);
  if (((unsigned)(*pointer) << 1) < 20) {
    map12[(int)((unsigned)object9.m3 % 5)] =
        (unsigned char)(map12.contains(2) - (unsigned)map12.size());
  }
  for (auto &[key13, mapped14] : map12) {
    record.m0 += 2;
    if (((unsigned)2147483647 - mapped14) >= 6) {
      mapped14 = mapped14;
      int v16 = opaque((mapped14 * x2));
    }
    observe();
    unsigned long v17 = -1ul - ((unsigned long)(record.m2 + 4) & 7);
    unsigned v18 = 0;
    int n19 = (int)(mapped14 & 7);
    for (int i20 = 0; i20 < n19; i20++) {
      v17 += 0x1ull;
      v18++;
      consume(v17 ^ (v17 >> 31));
      observe();
      v18 += 3;
      unsigned *p22 = v17 == record.m2 ? &v18 : &v18;
      (*p22) = (128 % 3);
      float v23 = ((float)v11 - record.m3);
      observe();
    }
    observe();
    observe();
  }
  observe();
  observe();
  observe();
  struct Record r24 = record;
  if (16 > 1) {
    r24.m3 = (-6);
    observe();
  }
  observe();
  r24.m1 = (r24.m1 + (r24.m0 & r24.m1));
  observe();
  signed char v25 = opaque((x2 + 20));
  int n26 = (int)(v11 & 7);
  for (int i27 = 0; i27 < n26; i27++) {
    record = r24;
  }
  observe();
  Tally t28{(r24.m3 > -1e6 && r24.m3 < 1e6 ? (int)r24.m3 : 0),
            (r24.m3 > -1e6 && r24.m3 < 1e6 ? (int)r24.m3 : 0)};
  t28.add(map12.contains(2));
  return ((t28.sum & 17) - 19);
}
struct Class49 {
  signed char m44;
  int m45;
  unsigned long m46;
  Class49(int x50) : m44(0), m45(x50), m46(0) {}
  int method47(int x51) {
    for (int each52 : table) {
      m46 += 3;
      unsigned short v54 = (((unsigned)m44 * each52) >> 3);
      observe();
    }
    observe();
    if ((~+x51) < 17) {
      m45 = ((unsigned)x51 << 16);
    }
    observe();
    m44 = (m44 - 17);
    observe();
    struct Record r55 = {(short)(m46 - 65535), (int)((-4) + 9),
                         (int)(m44 + 128), (float)(-(double)x51)};
    struct Record r56 = {
        (short)(r55.m3 > -1e6 && r55.m3 < 1e6 ? (int)r55.m3 : 0),
        (int)(int)((r55.m3 > -1e6 && r55.m3 < 1e6 ? (int)r55.m3 : 0) < 13
                       ? (r55.m3 > -1e6 && r55.m3 < 1e6 ? (int)r55.m3 : 0)
                       : 13),
        (int)((unsigned)m44 << 3), (float)(r55.m3 - r55.m3)};
    unsigned n58 = 2;
    unsigned i57 = n58;
    for (; i57 > 0; i57--) {
      r56.m0 += 100;
      r56.m1 = ((i57 - 1) % 10);
      int v60 = table[i57];
    }
    observe();
    if (i57 & 1) {
      r56.m3 += 0.5f;
    }
    int n61 = (int)(12 & 7);
    for (int i62 = 0; i62 < n61; i62++) {
      r56 = r55;
      x51 = ((i62 + 16) + (m44 + (-8)));
    }
    observe();
    return (r55.m1 * (r56.m3 > -1e6 && r56.m3 < 1e6 ? (int)r56.m3 : 0));
  }
  int method48(int x63) {
    long n65 = 4;
    for (long i64 = n65; i64 > 0; i64--) {
      m46 += 100;
      auto &alias67 = x63;
      alias67 = 8;
      unsigned long v68 =
          (unsigned long)(alias67 >= 19 ? (m44 - m46) : alias67);
    }
    observe();
    if ((m46 - x63) >= 32767) {
      m44 = (m44 - m46);
    }
    if ((m44 >> 2) > 4) {
      m46 = (x63 ^ 20);
    }
    return (int)(m45 < 5 ? m44 : x63);
  }
};
struct Class74 {
  unsigned m71;
  int m72;
  Class74(int x75) : m71(1), m72(x75) {}
  int method73(int x76) {
    m71 = (m71 * ((unsigned)x76 << 16));
    if (((float)m71 == 19) && (total <= x76)) {
      m72 = (m72 + (m71 | m71));
    }
    int *p77 = total >= (-2) ? &m72 : &x76;
    (*p77) = (m71 % 10);
    return ((*p77) | x76);
  }
};
__attribute__((noinline)) signed char f29(unsigned x30, long x31, int x32,
                                          int x33, struct Record record) {
  touch(&x30);
  unsigned long v34 = -1ul - ((unsigned long)(record.m2 + 0) & 7);
  unsigned v35 = 0;
  int n36 = 8;
  while (opaque(n36--)) {
    v34 += 0x3ull;
    v35++;
    consume(v34 ^ (v34 >> 31));
    observe();
    unsigned long v38 = (unsigned long)(total & 1);
    unsigned v39 = 0;
    int n40 = 17;
    for (int i41 = 0; i41 < n40; i41++) {
      v38 += 0x4000000000000000ull;
      v39++;
      v34 = (long)v39;
      if ((v35 - i41) <= 127) {
        goto out37;
      }
      unsigned short a43[4] = {0};
      a43[(unsigned)v34 % 4] = (n36 & 7);
    }
  }
out37:;
  observe();
  observe();
  Class49 object69(
      (int)((unsigned long)(record.m3 > -1e6 && record.m3 < 1e6 ? (int)record.m3
                                                                : 0) *
            total));
  int v70 = object69.method48((int)object69.m46);
  Class74 object78((int)((long)object69.m44 - object69.m45));
  int v79 = object78.method73((14 / 4));
  observe();
  struct Record r80 = record;
  r80.m2 = record.m1;
  int n81 = (int)(object69.m45 & 3);
  for (int i82 = 0; i82 < n81; i82++) {
    r80 = record;
    observe();
  }
  observe();
  std::map<int, unsigned short> map83;
  map83[1] = (unsigned short)(r80.m0 + v35);
  int n84 = (int)(object78.m71 & 7);
  for (int i85 = 0; i85 < n84; i85++) {
    map83.erase((int)((unsigned)v70 % 5));
    signed char v86 = f1(17, r80, &v70);
  }
  observe();
  unsigned long v87 =
      -1ul -
      ((unsigned long)((unsigned)map83.contains(2) << (int)(32767 & 15)) & 7);
  unsigned v88 = 0;
  int n89 = (int)(object69.m45 & 31);
  for (int i90 = 0; i90 < n89; i90++) {
    v87 += 0x1ull;
    v88++;
    consume(v87 ^ (v87 >> 31));
    observe();
    short v92 = (((unsigned)v70 + 19) >> 8);
  }
  observe();
  observe();
  if ((v88 + 127) != 2147483647) {
    map83.erase((int)((unsigned)r80.m0 % 5));
  }
  v87 = (v87 * v34);
  signed char v93 = f1((r80.m3 > -1e6 && r80.m3 < 1e6 ? (int)r80.m3 : 0),
                       record, &object69.m45);
  observe();
  int v94 = opaque((v93 & total));
  int *c95 = table;
  int *e96 = table + (int)(18 & 7);
  for (; c95 != e96; c95++) {
    v88 += 100;
    map83.erase((int)((unsigned)(*c95) % 5));
    (*c95) = ((unsigned)(*c95) * ((*c95) % 16));
    observe();
  }
  observe();
  return f1(16, r80, &v94);
}
int main(void) {
  long v98 = read_input((-1));
  long v99 = read_input(20);
  long v100 = read_input(65535);
  struct Record r101 = {(short)16, (int)(~+total),
                        (int)(long)(v100 == (-7) ? v100 : 11), (float)0.1};
  try {
    f29(v100, 11, 7, 10, r101);
  } catch (int) {
  }
  try {
    f29((r101.m1 % 2), 16, (r101.m0 / 7),
        (r101.m3 > -1e6 && r101.m3 < 1e6 ? (int)r101.m3 : 0), r101);
  } catch (int) {
  }
  try {
    f29(10, ((r101.m3 > -1e6 && r101.m3 < 1e6 ? (int)r101.m3 : 0) + 12),
        (int)(r101.m0 == r101.m3), (r101.m0 % ((int)(10 & 7) + 1)), r101);
  } catch (int) {
  }
}
