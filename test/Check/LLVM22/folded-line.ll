; RUN: not salvor check %s --checks=wrong-location --pass=instcombine --passes=instcombine | FileCheck %s
; CHECK: [wrong-location]
; CHECK: pass: instcombine, {{.*}}, path)
; Once the pass is fixed, drop 'not' and FileCheck.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
define fastcc i1 @gz_open(i32 %0, i1 %cond) {
  br i1 false, label %.._crit_edge_crit_edge, label %2
.._crit_edge_crit_edge:
  br label %._crit_edge
2:
  %spec.select = select i1 %cond, i32 0, i32 %0
  br label %._crit_edge
._crit_edge:
  %3 = phi i32 [ %spec.select, %2 ], [ 0, %.._crit_edge_crit_edge ]
  br i1 %cond, label %5, label %4
4:
  ret i1 false
5:
  %6 = icmp eq i32 %3, 0
  ret i1 %6
}
