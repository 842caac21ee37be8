; RUN: not salvor check %s --checks=lost-variable --pass=early-cse --variable=env --passes=early-cse | FileCheck %s
; CHECK: [lost-variable]
; CHECK: pass: early-cse, {{.*}}, not-salvaged)
; Once the pass is fixed, drop 'not' and FileCheck.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
define i32 @choose(i32 %0) !dbg !4 {
  %2 = icmp sgt i32 %0, 0, !dbg !6
  %3 = select i1 %2, i32 0, i32 0
    #dbg_value(i32 %3, !7, !DIExpression(), !9)
  ret i32 0
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !2, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "more.c", directory: "")
!2 = !{}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "choose", scope: !1, file: !1, line: 5, type: !5, scopeLine: 5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !2, keyInstructions: true)
!5 = !DISubroutineType(types: !2)
!6 = !DILocation(line: 5, column: 40, scope: !4, atomGroup: 373, atomRank: 2)
!7 = !DILocalVariable(name: "env", scope: !4, file: !1, line: 5, type: !8)
!8 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!9 = !DILocation(line: 0, scope: !4)
