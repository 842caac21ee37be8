; RUN: not salvor check %s --checks=wrong-location --pass=licm --passes=licm | FileCheck %s
; CHECK: [wrong-location]
; CHECK: pass: licm, {{.*}}, path)
; Once the pass is fixed, drop 'not' and FileCheck.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
%struct.stats = type { i64, i64 }
define void @run() {
  %1 = alloca %struct.stats, align 8
  br label %2
2:
  br i1 false, label %4, label %3
3:
  ret void
4:
  store i64 0, ptr %1, align 8
  br label %2
}
