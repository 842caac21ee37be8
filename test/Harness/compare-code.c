// Debug info does not count as a difference. Code, data and relocations do.
// DEFINE: %{base} = %clang -DNUMBER=1 -DDATA=1 -DCALLEE=first
// RUN: %compare-code '%{base}' '%{base} -g' %s
// RUN: not %compare-code '%{base}' '%{base} -DNUMBER=2' -w %s 2>&1 | grep -x 'error: .text differs in its contents'
// RUN: not %compare-code '%{base}' '%{base} -DDATA=2' -w %s 2>&1 | grep -x 'error: .data differs in its contents'
// RUN: not %compare-code '%{base}' '%{base} -DCALLEE=second' -w %s 2>&1 | grep -x 'error: .text differs in its relocations'
// RUN: not %compare-code '%{base}' '%{base} -ffunction-sections' %s 2>&1 | grep 'error: the sections differ'
// RUN: not %compare-code '%{base}' false %s 2>&1 | grep -x 'error: false failed'

int CALLEE(int);
int data = DATA;
int call(void) { return CALLEE(NUMBER); }
