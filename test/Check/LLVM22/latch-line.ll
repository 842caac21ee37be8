; RUN: not salvor check %s --checks=wrong-location --pass=loop-rotate --passes=loop-rotate | FileCheck %s
; CHECK: [wrong-location]
; CHECK: pass: loop-rotate, {{.*}}, path)
; Once the pass is fixed, drop 'not' and FileCheck.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
define fastcc i32 @gz_zero(i64 %0) {
  br label %2
2:
  br i1 true, label %5, label %3
3:
  %4 = or i64 0, %0
  br label %2
5:
  ret i32 0
}
