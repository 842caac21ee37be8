; RUN: not salvor check %s --checks=lost-variable --pass=codegenprepare --variable=strict '--passes=require<profile-summary>,function(codegenprepare)' | FileCheck %s
; CHECK: [lost-variable]
; CHECK: pass: codegenprepare, {{.*}}, not-salvaged)
; Once the pass is fixed, drop 'not' and FileCheck.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
define i32 @utflen() !dbg !4 {
  %1 = icmp eq i32 0, 0
  br label %2
2:
    #dbg_value(i1 %1, !7, !DIExpression(DW_OP_not, DW_OP_not, DW_OP_LLVM_convert, 1, DW_ATE_unsigned, DW_OP_LLVM_convert, 32, DW_ATE_unsigned, DW_OP_stack_value), !11)
  %3 = load i8, ptr null, align 1, !dbg !14
  br label %2
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !2, globals: !2, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "lutf8lib.c", directory: "")
!2 = !{}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "utflen", scope: !5, file: !5, line: 92, type: !6, scopeLine: 92, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !2, keyInstructions: true)
!5 = !DIFile(filename: "lutf8lib.c", directory: "")
!6 = distinct !DISubroutineType(types: !2)
!7 = !DILocalVariable(name: "strict", arg: 3, scope: !8, file: !5, line: 57, type: !10)
!8 = distinct !DISubprogram(name: "utf8_decode", scope: !5, file: !5, line: 57, type: !9, scopeLine: 57, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !2, keyInstructions: true)
!9 = !DISubroutineType(types: !2)
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!11 = !DILocation(line: 0, scope: !8, inlinedAt: !12)
!12 = distinct !DILocation(line: 104, column: 22, scope: !13)
!13 = distinct !DILexicalBlock(scope: !4, file: !5, line: 103, column: 24)
!14 = !DILocation(line: 60, column: 35, scope: !8, inlinedAt: !12, atomGroup: 1, atomRank: 3)
