; RUN: not salvor check %s --checks=wrong-location --pass=gvn --passes=gvn | FileCheck %s
; CHECK: [wrong-location]
; CHECK: pass: gvn, {{.*}}, path)
; Once the pass is fixed, drop 'not' and FileCheck.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
declare i32 @lua_toboolean()
define fastcc i64 @str_find_aux(i1 %0) {
  %2 = alloca i64, align 8
  %.0..0..0. = load volatile i64, ptr %2, align 8
  %3 = call i32 @lua_toboolean()
  br i1 %0, label %4, label %7
4:
  %.0..0..0.1 = load i64, ptr %2, align 8
  br i1 false, label %5, label %8
5:
  %6 = icmp ugt i64 0, %.0..0..0.1
  br label %7
7:
  %.0..0..0.2 = load i64, ptr %2, align 8
  ret i64 %.0..0..0.2
8:
  ret i64 0
}
