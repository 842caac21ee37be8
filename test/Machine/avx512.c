// gdb reads 256 bits of the first sixteen vector registers and 128 bits of the
// others, and then continues in the next register. gdb 13 cannot read the others
// on some processors.
//
// REQUIRES: avx512f
// RUN: %salvor cc -O2 -g -mavx512f -mavx512vl %s -o %t
// RUN: %check-gdb --never-wrong %s %t
// RUN: %if gdb-latest %{ env SALVOR_TEST_GDBS=%gdb-latest %check-gdb %s %t %}
// RUN: %check-lldb --never-wrong %s %t
// RUN: %same-code -O2 -g -mavx512f -mavx512vl %s
typedef long Wide __attribute__((vector_size(64)));
typedef long Half __attribute__((vector_size(32)));
volatile Wide sink, first = {0, 1, 2, 3, 4, 5, 6, 7}, second = {8, 9, 10, 11};
volatile Half half_sink = {20, 21, 22, 23};

__attribute__((noinline)) void store_vectors(Wide left, Wide right,
                                             volatile Wide *output) {
  *output = left; // MARK: wide
  sink = right;
  Half half = half_sink;
  __asm__ volatile(""
                   :
                   :
                   : "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6",
                     "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13",
                     "xmm14", "xmm15");
  half_sink = half; // MARK: half
}

int main(void) { store_vectors(first, second, &sink); }

// STOP: @wide
// EXPECT: left is {0, 1, 2, 3, 4, 5, 6, 7} or unavailable
// EXPECT: left[3] is 3
// STOP: @half
// EXPECT: half is {20, 21, 22, 23} or unavailable
// EXPECT: half[1] is 21
