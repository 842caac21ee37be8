// One of the merged calls was inlined from another function. The result belongs
// to neither that function nor either arm.
// RUN: %clang -O2 -g -Xclang -disable-llvm-passes -emit-llvm -c %s -o %t
// RUN: %opt -passes='always-inline,function(sroa,salvor-merge-common)' %t | FileCheck %s
// RUN: %opt-without(setMergedLocation) -passes='always-inline,function(sroa,salvor-merge-common)' %t \
// RUN:   | not FileCheck %s
int next(void);

static inline __attribute__((always_inline)) int wrapper(void) {
  return next();
}

// CHECK: call i32 @next(), !dbg [[AT:![0-9]+]]
// CHECK-NOT: call i32 @next()
// CHECK-DAG: [[AT]] = !DILocation(line: 0, scope: [[IF:![0-9]+]])
// CHECK-DAG: [[IF]] = distinct !DILexicalBlock({{.*}}, line: [[#@LINE+2]],
int choose(int a, int b) {
  if (a) {
    return b - wrapper();
  } else {
    return b + next();
  }
}
