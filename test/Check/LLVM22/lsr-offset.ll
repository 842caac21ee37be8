; RUN: not salvor check %s --checks=wrong-value --pass=loop-reduce --variable=i --passes=loop-reduce | FileCheck %s
; CHECK: [wrong-value]
; CHECK: pass: loop-reduce, {{.*}}, changed-value)
; Once the pass is fixed, drop 'not' and FileCheck.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
%union.StackValue = type { %struct.TValue }
%struct.TValue = type { %union.Value, i8 }
%union.Value = type { ptr }
define ptr @lua_newthread(ptr %0, ptr %1) !dbg !4 {
  br label %3
3:
  %4 = phi i64 [ 0, %2 ], [ %8, %3 ]
  %5 = getelementptr %union.StackValue, ptr %1, i64 %4
  %6 = getelementptr i8, ptr %5, i64 8
  store i8 0, ptr %6, align 8
    #dbg_value(i64 %4, !7, !DIExpression(DW_OP_plus_uconst, 1, DW_OP_stack_value), !12)
  %7 = load ptr, ptr %0, align 8, !dbg !14
  %8 = add i64 %4, 1
  br i1 true, label %9, label %3
9:
  ret ptr null
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !2, globals: !2, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "lstate.c", directory: "")
!2 = !{}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "lua_newthread", scope: !5, file: !5, line: 286, type: !6, scopeLine: 286, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !2, keyInstructions: true)
!5 = !DIFile(filename: "lstate.c", directory: "")
!6 = distinct !DISubroutineType(types: !2)
!7 = !DILocalVariable(name: "i", scope: !8, file: !5, line: 181, type: !11)
!8 = distinct !DISubprogram(name: "stack_init", scope: !5, file: !5, line: 180, type: !9, scopeLine: 180, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !2, keyInstructions: true)
!9 = distinct !DISubroutineType(types: !10)
!10 = !{null}
!11 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!12 = !DILocation(line: 0, scope: !8, inlinedAt: !13)
!13 = distinct !DILocation(line: 311, column: 3, scope: !4)
!14 = !DILocation(line: 186, column: 25, scope: !15, inlinedAt: !13)
!15 = distinct !DILexicalBlock(scope: !16, file: !5, line: 185, column: 3)
!16 = distinct !DILexicalBlock(scope: !8, file: !5, line: 185, column: 3)
