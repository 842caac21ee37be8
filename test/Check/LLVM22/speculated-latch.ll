; RUN: not salvor check %s --checks=wrong-value --pass=loop-rotate --variable=i --passes=loop-rotate | FileCheck %s
; CHECK: [wrong-value]
; CHECK: pass: loop-rotate, {{.*}}, stale)
; Once the pass is fixed, drop 'not' and FileCheck.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
define void @run() !dbg !3 {
  br label %1
1:
  %2 = phi i32 [ 0, %0 ], [ 1, %5 ]
  %3 = icmp ult i32 %2, 1
  br i1 %3, label %5, label %4, !dbg !8
4:
  ret void
5:
    #dbg_value(i32 %2, !10, !DIExpression(), !12)
  br label %1
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "cfg_empty_loops.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "run", scope: !4, file: !4, line: 7, type: !5, scopeLine: 7, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !7, keyInstructions: true)
!4 = !DIFile(filename: "cfg_empty_loops.c", directory: "")
!5 = !DISubroutineType(types: !6)
!6 = !{null}
!7 = !{}
!8 = !DILocation(line: 10, column: 3, scope: !9, atomGroup: 710, atomRank: 1)
!9 = distinct !DILexicalBlock(scope: !3, file: !4, line: 10, column: 3)
!10 = !DILocalVariable(name: "i", scope: !9, file: !4, line: 10, type: !11)
!11 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!12 = !DILocation(line: 0, scope: !9)
