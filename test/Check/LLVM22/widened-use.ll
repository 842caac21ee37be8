; RUN: not salvor check %s --checks=lost-location --pass=indvars --passes=indvars | FileCheck %s
; CHECK: [lost-location]
; CHECK: pass: indvars, {{.*}}, replaced)
; Once the pass is fixed, drop 'not' and FileCheck.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
define i32 @fdjac2(ptr %0, i32 %1) !dbg !3 {
  br label %3
3:
  %4 = phi i32 [ 0, %2 ], [ %8, %3 ]
  %5 = mul nsw i32 %4, %1
  %6 = sext i32 %5 to i64, !dbg !7
  %7 = getelementptr double, ptr %0, i64 %6
  store double 0.000000e+00, ptr %7, align 8
  %8 = add nsw i32 %4, 1
  br label %3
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
!7 = !DILocation(line: 113, column: 2, scope: !8, atomGroup: 2163, atomRank: 1)
!8 = distinct !DILexicalBlock(scope: !9, file: !4, line: 113, column: 2)
!9 = distinct !DILexicalBlock(scope: !10, file: !4, line: 97, column: 29)
!10 = distinct !DILexicalBlock(scope: !11, file: !4, line: 97, column: 5)
!11 = distinct !DILexicalBlock(scope: !3, file: !4, line: 97, column: 5)
