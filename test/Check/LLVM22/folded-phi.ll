; RUN: not salvor check %s --checks=wrong-value --pass=instcombine --variable=stat --passes=instcombine | FileCheck %s
; CHECK: [wrong-value]
; CHECK: pass: instcombine, {{.*}}, expression)
; Once the pass is fixed, drop 'not' and FileCheck.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
define i32 @luaB_auxwrap() !dbg !4 {
  br i1 true, label %1, label %.._crit_edge_crit_edge
.._crit_edge_crit_edge:
  br label %._crit_edge
1:
  %2 = call i32 @lua_resetthread()
  br label %._crit_edge
._crit_edge:
  %3 = phi i32 [ %2, %1 ], [ 0, %.._crit_edge_crit_edge ]
    #dbg_value(i32 %3, !7, !DIExpression(), !11)
  %4 = icmp ne i32 %3, 0
  br i1 %4, label %5, label %6, !dbg !12
5:
  ret i32 0
6:
  ret i32 0
}
declare i32 @lua_resetthread()
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !2, globals: !2, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "lcorolib.c", directory: "")
!2 = !{}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "luaB_auxwrap", scope: !5, file: !5, line: 73, type: !6, scopeLine: 73, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !2, keyInstructions: true)
!5 = !DIFile(filename: "lcorolib.c", directory: "")
!6 = distinct !DISubroutineType(types: !2)
!7 = !DILocalVariable(name: "stat", scope: !8, file: !5, line: 77, type: !10)
!8 = distinct !DILexicalBlock(scope: !9, file: !5, line: 76, column: 26)
!9 = distinct !DILexicalBlock(scope: !4, file: !5, line: 76, column: 7)
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!11 = !DILocation(line: 0, scope: !8)
!12 = !DILocation(line: 83, column: 28, scope: !13, atomGroup: 2198, atomRank: 1)
!13 = distinct !DILexicalBlock(scope: !8, file: !5, line: 83, column: 9)
