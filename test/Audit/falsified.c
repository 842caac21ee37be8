// Debug info that swaps two names, or gives a call another line, is caught.
// RUN: %clang -g %s -o %t
// RUN: %clang -O2 -g -fextend-variable-liveness -S -emit-llvm %s -o - \
// RUN:   | sed -e 's/"width"/"@"/; s/"height"/"width"/; s/"@"/"height"/' \
// RUN:     -e 's/(line: 31,/(line: 30,/' | %clang -O2 -x ir - -o %t.false
// RUN: not %audit %t %t.false --fail-on-wrong --format=json 2> %t.err \
// RUN:   | %verdicts 0 | FileCheck %s
// RUN: FileCheck --check-prefix=FAILS %s < %t.err
// RUN: %audit %t %t.false --debugger=lldb --format=json | %verdicts 0 \
// RUN:   | FileCheck %s

// CHECK-DAG: breakpoint draw:22 width=10 wrong 3
// CHECK-DAG: backtrace draw:23 width=10 wrong 3
// CHECK-DAG: backtrace draw:23 height=3 wrong 10
// CHECK-DAG: backtrace draw:23 area=30 right 30
// CHECK-DAG: backtrace main:31 frame wrong shown at line 30
// FAILS: salvor: '{{.*}}.false' shows wrong values:

#include <stdio.h>

__attribute__((noinline)) void draw(int width, int height) {
  int area = width * height;
  printf("%d\n", area);
  printf("%d %d\n", width, height);
  fflush(stdout);
}

int main(int count, char **words) {
  (void)words;
  count += 2;
  draw(10 * (count - 2), count);
}
