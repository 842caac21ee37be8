; RUN: not salvor check %s --checks=lost-variable --pass=instcombine --variable=i --passes=instcombine | FileCheck %s
; CHECK: [lost-variable]
; CHECK: pass: instcombine, {{.*}}, killed)
; Once the pass is fixed, drop 'not' and FileCheck.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
define i32 @fdjac2(i1 %0, i64 %1) !dbg !3 {
  %3 = load volatile double, ptr null, align 8, !dbg !7
  %4 = select i1 %0, i64 0, i64 2147483646
  br label %5
5:
  %6 = or i64 %1, %4
  %7 = and i64 %6, 1
  %8 = icmp ne i64 %7, 0
  br i1 %8, label %9, label %11
9:
    #dbg_value(i64 %4, !8, !DIExpression(), !10)
  %10 = getelementptr double, ptr null, i64 %4
  store double 0.000000e+00, ptr %10, align 8
  br label %11
11:
  ret i32 0
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "fdjac2.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "fdjac2", scope: !4, file: !4, line: 6, type: !5, scopeLine: 9, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !6, keyInstructions: true)
!4 = !DIFile(filename: "fdjac2.c", directory: "")
!5 = distinct !DISubroutineType(types: !6)
!6 = !{}
!7 = !DILocation(line: 94, column: 32, scope: !3, atomGroup: 4019, atomRank: 2)
!8 = !DILocalVariable(name: "i", scope: !3, file: !4, line: 12, type: !9)
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = !DILocation(line: 0, scope: !3)
