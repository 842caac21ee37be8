; RUN: not salvor check %s --checks=lost-location --pass=instcombine --passes=instcombine | FileCheck %s
; CHECK: [lost-location]
; CHECK: pass: instcombine, {{.*}}, replaced)
; Once the pass is fixed, drop 'not' and FileCheck.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
define i32 @deflate_stored(i32 %0, i32 %1) !dbg !4 {
  %3 = icmp eq i32 %1, 0
  %4 = icmp ne i32 %0, 1
  %5 = and i1 %3, %4, !dbg !7
  %6 = icmp eq i32 %0, 0
  %7 = or i1 %5, %6
  %8 = xor i1 %7, true
  br i1 %8, label %9, label %10
9:
  ret i32 0
10:
  ret i32 0
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !2, retainedTypes: !2, globals: !2, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "deflate.c", directory: "")
!2 = !{}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "deflate_stored", scope: !5, file: !5, line: 1690, type: !6, scopeLine: 1693, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !2, keyInstructions: true)
!5 = !DIFile(filename: "deflate.c", directory: "")
!6 = distinct !DISubroutineType(types: !2)
!7 = !DILocation(line: 1728, column: 43, scope: !8, atomGroup: 12864, atomRank: 1)
!8 = distinct !DILexicalBlock(scope: !9, file: !5, line: 1728, column: 13)
!9 = distinct !DILexicalBlock(scope: !4, file: !5, line: 1706, column: 8)
