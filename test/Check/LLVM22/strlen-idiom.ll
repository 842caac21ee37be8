; RUN: not salvor check %s --checks=wrong-value --pass=loop-idiom --variable=len '--passes=default<O2>' | FileCheck %s
; CHECK: [wrong-value]
; CHECK: pass: loop-idiom, {{.*}}, stale)
; Once the pass is fixed, drop 'not' and FileCheck.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
define i64 @measure(ptr %0) !dbg !4 {
  br label %2
2:
  %.04 = phi ptr [ %0, %1 ], [ %5, %4 ]
  %.0 = phi i64 [ 0, %1 ], [ %6, %4 ]
    #dbg_value(i64 %.0, !7, !DIExpression(), !9)
  %3 = load i8, ptr %.04, align 1
  %.not = icmp eq i8 %3, 0
  br i1 %.not, label %7, label %4
4:
  %5 = getelementptr i8, ptr %.04, i64 1
  %6 = add i64 %.0, 1
  br label %2
7:
  ret i64 %.0
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !2, globals: !2, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "idiom_strlen.c", directory: "")
!2 = !{}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "measure", scope: !5, file: !5, line: 8, type: !6, scopeLine: 8, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !2, keyInstructions: true)
!5 = !DIFile(filename: "idiom_strlen.c", directory: "")
!6 = !DISubroutineType(types: !2)
!7 = !DILocalVariable(name: "len", scope: !4, file: !5, line: 10, type: !8)
!8 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!9 = !DILocation(line: 0, scope: !4)
