// The command finds the plugin from its own real path, whatever that contains.
// RUN: rm -rf %t && mkdir -p "%t/a b/bin" "%t/a b/lib" %t/links
// RUN: cp %salvor "%t/a b/bin" && ln -s "../a b/bin/salvor" %t/links/salvor

// RUN: not %t/links/salvor cc -c %s -o %t/out.o 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: salvor: error: cannot find the plugin '{{.*}}/a b/lib/libsalvor.so'

// RUN: cp %plugin "%t/a b/lib"
// RUN: env PATH="%t/links:$PATH" salvor --print-plugin | FileCheck %s
// CHECK: /a b/lib/libsalvor.so
// RUN: %t/links/salvor cc -O2 -g -c %s -o %t/out.o

// clang does load that file.
// RUN: echo broken > "%t/a b/lib/libsalvor.so"
// RUN: not %t/links/salvor cc -O2 -g -c %s -o %t/out.o 2>&1 | FileCheck %s

int zero(void) { return 0; }
