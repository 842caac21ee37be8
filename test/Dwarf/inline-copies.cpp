// Two copies of an inline function have one size and different code. GNU ld must
// not apply the lines of the one that it discards to the other.
//
// RUN: %salvor c++ -O2 -g -DSTEP=1 -c %s -o %t.1.o
// RUN: %salvor c++ -O2 -g -DSTEP=2 -c %s -o %t.2.o
// RUN: %clangxx -fuse-ld=bfd %t.1.o %t.2.o -o %t
// RUN: llvm-dwarfdump --name=scale %t | grep -c 'low_pc.*(0x0*[1-9a-f]' | FileCheck %s
// RUN: %same-code -O2 -g -DSTEP=1 %s
// CHECK: {{^}}1{{$}}
__attribute__((noinline)) inline long scale(long size) {
  return size * 4 + STEP;
}

#if STEP == 1
int main(int count, char **) { return scale(count); }
#else
long other(long size) { return scale(size); }
#endif
