; RUN: not salvor check %s --checks=invalid-expression --pass=loop-reduce --variable=i --passes=loop-reduce | FileCheck %s
; CHECK: [invalid-expression]
; CHECK: pass: loop-reduce, {{.*}}, mixed-types)
; Once the pass is fixed, drop 'not' and FileCheck.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
define void @luaT_getvarargs(i64 %0) !dbg !5 {
  br label %2
2:
  %3 = phi i64 [ %5, %2 ], [ 0, %1 ]
  %4 = phi i64 [ %6, %2 ], [ 0, %1 ]
    #dbg_value(i64 %3, !9, !DIExpression(), !11)
  %5 = add i64 %3, 1
  %6 = add i64 %4, 1
  %7 = and i64 %0, 1
  %8 = icmp eq i64 %4, %7
  br label %2
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3, !4}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !2, retainedTypes: !2, globals: !2, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "ltm.c", directory: "")
!2 = !{}
!3 = !{i32 7, !"Dwarf Version", i32 5}
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = distinct !DISubprogram(name: "luaT_getvarargs", scope: !6, file: !6, line: 258, type: !7, scopeLine: 258, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !2, keyInstructions: true)
!6 = !DIFile(filename: "ltm.c", directory: "")
!7 = distinct !DISubroutineType(types: !8)
!8 = !{null}
!9 = !DILocalVariable(name: "i", scope: !5, file: !6, line: 259, type: !10)
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!11 = !DILocation(line: 0, scope: !5)
