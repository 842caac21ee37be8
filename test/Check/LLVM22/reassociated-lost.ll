; RUN: not salvor check %s --checks=lost-variable --pass=reassociate --variable=bits --passes=reassociate | FileCheck %s
; CHECK: [lost-variable]
; CHECK: pass: reassociate, {{.*}}, not-salvaged)
; Once the pass is fixed, drop 'not' and FileCheck.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
define i32 @inflateBack(ptr %0, i32 %1, i32 %2) !dbg !4 {
  %4 = getelementptr i8, ptr %0, i64 56, !dbg !7
  %5 = load ptr, ptr %4, align 8
  %6 = or i32 %1, %2
    #dbg_value(i32 %6, !9, !DIExpression(), !11)
  %7 = or i32 %6, 1
  br label %8
8:
  %9 = phi i32 [ %7, %3 ]
  ret i32 0
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !2, retainedTypes: !2, globals: !2, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "infback.c", directory: "")
!2 = !{}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "inflateBack", scope: !5, file: !5, line: 251, type: !6, scopeLine: 257, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !2, keyInstructions: true)
!5 = !DIFile(filename: "infback.c", directory: "")
!6 = distinct !DISubroutineType(types: !2)
!7 = !DILocation(line: 274, column: 33, scope: !8)
!8 = distinct !DILexicalBlock(scope: !4, file: !5, line: 274, column: 9)
!9 = !DILocalVariable(name: "bits", scope: !4, file: !5, line: 263, type: !10)
!10 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!11 = !DILocation(line: 0, scope: !4)
