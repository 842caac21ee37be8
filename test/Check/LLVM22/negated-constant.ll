; RUN: not salvor check %s --checks=wrong-value --pass=reassociate --variable=slope --passes=reassociate | FileCheck %s
; CHECK: [wrong-value]
; CHECK: pass: reassociate, {{.*}}, changed-value)
; Once the pass is fixed, drop 'not' and FileCheck.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
define double @decay(double %0) !dbg !3 {
  %2 = fmul double %0, -2.500000e+00
    #dbg_value(double %2, !7, !DIExpression(), !9)
  %3 = fsub double 0.000000e+00, %2
  ret double %3
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "reassoc_fneg.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "decay", scope: !4, file: !4, line: 8, type: !5, scopeLine: 8, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !6, keyInstructions: true)
!4 = !DIFile(filename: "reassoc_fneg.c", directory: "")
!5 = !DISubroutineType(types: !6)
!6 = !{}
!7 = !DILocalVariable(name: "slope", scope: !3, file: !4, line: 9, type: !8)
!8 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!9 = !DILocation(line: 0, scope: !3)
