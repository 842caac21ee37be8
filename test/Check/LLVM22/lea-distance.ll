; RUN: not salvor check %s --checks=code-change --pass=x86-fixup-leas -- -O2 -Xclang -disable-llvm-passes | FileCheck %s
; CHECK: [code-change]
; CHECK: pass: x86-fixup-leas, {{.*}}, differs)
; Once the pass is fixed, drop 'not' and FileCheck.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
define i64 @deadline(i64 %0) {
  %2 = add i64 %0, %0
  %3 = tail call i64 @llvm.x86.rdtsc()
  %4 = add i64 %2, %3
  ret i64 %4
}
declare i64 @llvm.x86.rdtsc() #0
attributes #0 = { nounwind }
