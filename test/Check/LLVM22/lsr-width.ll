; RUN: not salvor check %s --checks=wrong-value --pass=loop-reduce --variable=i --passes=loop-reduce | FileCheck %s
; CHECK: [wrong-value]
; CHECK: pass: loop-reduce, {{.*}}, expression)
; Once the pass is fixed, drop 'not' and FileCheck.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
define void @walk() !dbg !4 {
  br label %1
1:
  %2 = phi i32 [ -2, %0 ], [ %4, %1 ]
    #dbg_value(i32 %2, !8, !DIExpression(), !11)
  tail call void @observe(), !dbg !12
  %3 = mul i32 %2, 12
  store i32 %3, ptr null, align 4
  %4 = add i32 %2, 1
  br label %1
}
declare void @observe()
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !2, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "lsr_negative_index.c", directory: "")
!2 = !{}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "walk", scope: !5, file: !5, line: 7, type: !6, scopeLine: 7, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !2, keyInstructions: true)
!5 = !DIFile(filename: "lsr_negative_index.c", directory: "")
!6 = !DISubroutineType(types: !7)
!7 = !{null}
!8 = !DILocalVariable(name: "i", scope: !9, file: !5, line: 8, type: !10)
!9 = distinct !DILexicalBlock(scope: !4, file: !5, line: 8, column: 3)
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!11 = !DILocation(line: 0, scope: !9)
!12 = !DILocation(line: 9, column: 5, scope: !13)
!13 = distinct !DILexicalBlock(scope: !14, file: !5, line: 8, column: 33)
!14 = distinct !DILexicalBlock(scope: !9, file: !5, line: 8, column: 3)
