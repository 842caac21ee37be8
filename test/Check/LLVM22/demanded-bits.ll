; RUN: not salvor check %s --checks=wrong-value --pass=instcombine --variable=biased --passes=instcombine | FileCheck %s
; CHECK: [wrong-value]
; CHECK: pass: instcombine, {{.*}}, expression)
; Once the pass is fixed, drop 'not' and FileCheck.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
define i32 @mix(i32 %0) !dbg !3 {
  %2 = add i32 %0, 65539
    #dbg_value(i32 %2, !7, !DIExpression(), !9)
  %3 = and i32 %2, 1
  ret i32 %3
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "demanded_const.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "mix", scope: !4, file: !4, line: 8, type: !5, scopeLine: 8, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !6, keyInstructions: true)
!4 = !DIFile(filename: "demanded_const.c", directory: "")
!5 = !DISubroutineType(types: !6)
!6 = !{}
!7 = !DILocalVariable(name: "biased", scope: !3, file: !4, line: 10, type: !8)
!8 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!9 = !DILocation(line: 0, scope: !3)
