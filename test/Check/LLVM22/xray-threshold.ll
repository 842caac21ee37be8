; RUN: not salvor check %s --checks=code-change --pass=xray-instrumentation -- -O2 -fxray-instrument -fxray-instruction-threshold=8 -Xclang -disable-llvm-passes | FileCheck %s
; CHECK: [code-change]
; CHECK: pass: xray-instrumentation, {{.*}}, differs)
; Once the pass is fixed, drop 'not' and FileCheck.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
define i64 @area(i64 %0) #0 !dbg !3 {
    #dbg_value(i64 %2, !7, !DIExpression(), !9)
    #dbg_value(i64 %2, !10, !DIExpression(), !9)
    #dbg_value(i64 %2, !11, !DIExpression(), !9)
    #dbg_value(i64 %0, !12, !DIExpression(), !9)
    #dbg_value(i64 0, !13, !DIExpression(), !9)
  %2 = mul i64 %0, 1
  ret i64 %2
}
attributes #0 = { "xray-instruction-threshold"="8" }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "g_xray.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "area", scope: !4, file: !4, line: 5, type: !5, scopeLine: 5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !6, keyInstructions: true)
!4 = !DIFile(filename: "g_xray.c", directory: "")
!5 = !DISubroutineType(types: !6)
!6 = !{}
!7 = !DILocalVariable(name: "a", scope: !3, file: !4, line: 6, type: !8)
!8 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!9 = !DILocation(line: 0, scope: !3)
!10 = !DILocalVariable(name: "b", scope: !3, file: !4, line: 6, type: !8)
!11 = !DILocalVariable(name: "c", scope: !3, file: !4, line: 6, type: !8)
!12 = !DILocalVariable(name: "w", arg: 1, scope: !3, file: !4, line: 5, type: !8)
!13 = !DILocalVariable(name: "h", arg: 2, scope: !3, file: !4, line: 5, type: !8)
