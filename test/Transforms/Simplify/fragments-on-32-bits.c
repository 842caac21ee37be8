// A 64-bit value on a 32-bit target, alone and as a fragment of a structure.
// DEFINE: %{opt} = %opt
// DEFINE: %{compile} = %clang -m32 -fno-pic -O2 -g -Xclang -disable-llvm-passes -emit-llvm -c %s -o - \
// DEFINE:   | %{opt} -passes=sroa,salvor-simplify -o %t.ll \
// DEFINE:   && llc -filetype=obj %t.ll -o %t.o && ld.lld -e start %t.o -o %t
// RUN: %{compile} && FileCheck %s < %t.ll && %check-gdb %s %t
// RUN: %clang --target=armv7-linux-gnueabi -O2 -g -Xclang -disable-llvm-passes -emit-llvm -c %s -o - \
// RUN:   | %opt -passes=sroa,salvor-simplify | llc -verify-machineinstrs -filetype=obj \
// RUN:   | llvm-dwarfdump --verify -
// REDEFINE: %{opt} = %opt-without(splitIntoPieces)
// RUN: %{compile} && not %check-gdb %s %t
volatile unsigned sink, first = 0xfffffffe, second = 3;
volatile unsigned long long both = 0x700000009;

void observe(void) { sink = 0; }

// STOP: @carries
// EXPECT: sum is 4294967297
// EXPECT: shifted is 68719476704
// EXPECT: extended is -2
// EXPECT: quotient is 1431655764
// EXPECT: below is false
// EXPECT: pair is {3, 4294967297}
// CHECK: DW_OP_LLVM_fragment, 64, 32)
// CHECK-NEXT: DW_OP_LLVM_fragment, 96, 32)
void carries(void) {
  unsigned a = first, b = second;
  unsigned long long sum = (unsigned long long)a + b;
  unsigned long long shifted = (unsigned long long)a << 4;
  long long extended = (int)a;
  unsigned quotient = a / b;
  _Bool below = a < b;
  struct {
    unsigned long long count, total;
  } pair = {b, sum};
  observe(); // MARK: carries
  sink = a, sink = b;
}

// The back end splits this operand, and would apply a shift to its low half.
// STOP: @parts
// EXPECT: low is 9 or unavailable
// EXPECT: high is 7 or unavailable
// EXPECT: halves is {9, 7} or unavailable
// EXPECT: halves.low is 9
#ifdef __i386__
__attribute__((regparm(2)))
#endif
void parts(unsigned long long j) {
  unsigned low = j, high = j >> 32;
  struct {
    unsigned low, high;
  } halves = {low, high};
  sink = 1; // MARK: parts
  both = j;
}

void start(void) {
  carries();
  parts(both);
  __builtin_trap();
}
