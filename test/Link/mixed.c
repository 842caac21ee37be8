// A link mixes Salvor's bitcode with stock clang's, and with machine code.
//
// DEFINE: %{lto} =
// DEFINE: %{mix} = %clang %flags %{lto} %sources -o %t.stock && \
// DEFINE:   %salvor cc -O2 -g %{lto} -c %S/Inputs/program.c -o %t.1.o && \
// DEFINE:   %clang -O2 -g %{lto} -c %S/Inputs/library.c -o %t.2.o && \
// DEFINE:   %salvor cc %flags %t.1.o %t.2.o %observe -o %t && \
// DEFINE:   %same-bytes && %check-gdb %s %t
// REDEFINE: %{lto} = -flto
// RUN: %{mix}
// REDEFINE: %{lto} = -flto=thin
// RUN: %{mix}
//
// A linker without the plugin shows nothing of what Salvor has stored.
//
// RUN: %clang %flags %t.1.o %t.2.o %observe -o %t
// RUN: %same-bytes
// RUN: llvm-dwarfdump %t | not grep -E '"\.?salvor'

// STOP: inside 1
// EXPECT: up 2: half is -15
// EXPECT: up 2: third is -10 or unavailable
// EXPECT: up 2: level is 2 or unavailable
// EXPECT: up 2: *name is "program"
