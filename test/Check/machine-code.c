// Debug instructions count toward the limits of two machine passes.
// RUN: %exits(1) %judge %s --checks=code-change | FileCheck %s --check-prefix=LEA
// RUN: %exits(1) %judge %s --all --checks=code-change -- -O2 -fxray-instrument \
// RUN:   -fxray-instruction-threshold=8 | FileCheck %s --check-prefix=XRAY
// RUN: %judge %s --checks=code-change -- -O2 -gline-tables-only
// LEA: pass: x86-fixup-leas, in function deadline
// LEA: without debug info:
// LEA-NOT: LEA64r
// LEA: with debug info:
// LEA: LEA64r
// XRAY: pass: xray-instrumentation, in function area
unsigned long deadline(unsigned long timeout, unsigned long slack) {
  unsigned long wait = timeout + slack;
  unsigned long soft = wait, hard = wait;
  return __builtin_ia32_rdtsc() + wait;
}

long area(long w, long h) {
  long a = w * h, b = a, c = a, d = a;
  return a + 3;
}
