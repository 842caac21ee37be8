; RUN: not salvor check %s --checks=wrong-location --pass=loop-unroll --passes=loop-unroll | FileCheck %s
; CHECK: [wrong-location]
; CHECK: pass: loop-unroll, {{.*}}, path)
; Once the pass is fixed, drop 'not' and FileCheck.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
define void @qform(i32 %0, i1 %1) #0 {
  br label %._crit_edge
._crit_edge:
  br i1 true, label %._crit_edge1, label %3
3:
  %spec.select = select i1 %1, i64 0, i64 1
  br label %4
4:
  %5 = phi i64 [ %6, %4 ], [ %spec.select, %3 ]
  %6 = add i64 %5, 1
  %7 = trunc i64 %5 to i32
  %8 = icmp eq i32 %0, %7
  br i1 %8, label %.._crit_edge1_crit_edge, label %4
.._crit_edge1_crit_edge:
  br label %._crit_edge1
._crit_edge1:
  br i1 true, label %9, label %._crit_edge1.._crit_edge_crit_edge
._crit_edge1.._crit_edge_crit_edge:
  br label %._crit_edge
9:
  ret void
}
attributes #0 = { "target-cpu"="x86-64" }
