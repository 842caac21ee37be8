; RUN: not salvor check %s --checks=wrong-location --pass=loop-simplify --passes=loop-simplify | FileCheck %s
; CHECK: [wrong-location]
; CHECK: pass: loop-simplify, {{.*}}, path)
; Once the pass is fixed, drop 'not' and FileCheck.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
define fastcc void @pqdownheap() {
  br label %1
1:
  br i1 true, label %5, label %2
2:
  %3 = sext i32 0 to i64
  %4 = icmp ugt i8 0, 0
  br i1 %4, label %1, label %5
5:
  ret void
}
