// The producer and the .comment section name Salvor and its version.
//
// RUN: %salvor cc -O2 -g %s -o %t
// RUN: llvm-strip %t -o %t.stripped --strip-all-gnu
// RUN: (%salvor --version; llvm-dwarfdump %t; llvm-readelf -p .comment %t.stripped) \
// RUN:   | FileCheck %s
// RUN: %same-code -O2 -g %s
// CHECK: salvor [[VERSION:[0-9.]+]]
// CHECK: DW_AT_producer ("{{.*}}clang version 22{{.*}} with Salvor [[VERSION]]")
// CHECK: ] Salvor [[VERSION]]
//
// RUN: %salvor cc -O2 -g -fno-ident -c %s -o - | llvm-readelf -S - \
// RUN:   | FileCheck %s --check-prefix=ANONYMOUS --implicit-check-not=.comment
// ANONYMOUS: .debug_info
int main(int argc, char **argv) { return argc; }
