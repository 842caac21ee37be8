// A host of another version that can load the plugin gets one line, not a
// crash. This file makes clang 22 claim to be such a host.
// RUN: %clang -shared -fPIC %s -o %t.so
// RUN: not env LD_PRELOAD=%t.so %clang -fpass-plugin=%plugin -O2 -g -c %s \
// RUN:   -o %t.o 2>&1 | FileCheck %s --implicit-check-not={{.}}
// CHECK: salvor: error: the plugin is for LLVM 22, but was loaded into LLVM 23

void LLVMGetVersion(unsigned *major) { *major = 23; }
