; RUN: not salvor check %s --checks=wrong-location --pass=codegenprepare -- -O2 -Xclang -disable-llvm-passes | FileCheck %s
; CHECK: [wrong-location]
; CHECK: pass: codegenprepare, {{.*}}, path)
; Once the pass is fixed, drop 'not' and FileCheck.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
define i64 @gzungetc(ptr %0) {
  %2 = load i32, ptr %0, align 8
  br i1 true, label %common.ret, label %3
common.ret:
  ret i64 0
3:
  %4 = zext i32 %2 to i64
  ret i64 %4
}
