; RUN: not salvor check %s --checks=wrong-value --pass=simplifycfg --variable=nelems '--passes=simplifycfg<bonus-inst-threshold=1;no-forward-switch-cond;switch-range-to-icmp;switch-to-arithmetic;no-switch-to-lookup;keep-loops;hoist-common-insts;no-hoist-loads-stores-with-cond-faulting;sink-common-insts;speculate-blocks;simplify-cond-branch;no-speculate-unpredictables>' | FileCheck %s
; CHECK: [wrong-value]
; CHECK: pass: simplifycfg, {{.*}}, changed-value)
; Once the pass is fixed, drop 'not' and FileCheck.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
declare ptr @luaM_growaux_()
define void @luaK_setlist(ptr %0, i32 %1, i1 %2, ptr %3, ptr %4, ptr %5, ptr %6) !dbg !4 {
    #dbg_value(i32 %1, !8, !DIExpression(), !10)
  br i1 %2, label %8, label %15
common.ret:
  ret void
8:
  %9 = getelementptr i8, ptr %0, i64 16
  %10 = getelementptr i8, ptr %3, i64 56
  %11 = getelementptr i8, ptr %4, i64 64
  %12 = getelementptr i8, ptr %0, i64 32
  %13 = getelementptr i8, ptr %4, i64 24
  %14 = call ptr @luaM_growaux_()
  store ptr null, ptr %0, align 8
  br label %common.ret
15:
    #dbg_value(i32 %1, !8, !DIExpression(DW_OP_constu, 255, DW_OP_and, DW_OP_stack_value), !10)
  %16 = getelementptr i8, ptr %0, i64 16
  %17 = getelementptr i8, ptr %5, i64 56
  %18 = getelementptr i8, ptr %6, i64 64
  %19 = getelementptr i8, ptr %0, i64 32
  %20 = getelementptr i8, ptr %6, i64 24
  %21 = call ptr @luaM_growaux_()
  br label %common.ret
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !2, retainedTypes: !2, globals: !2, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "lcode.c", directory: "")
!2 = !{}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "luaK_setlist", scope: !5, file: !5, line: 1768, type: !6, scopeLine: 1768, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !2, keyInstructions: true)
!5 = !DIFile(filename: "lcode.c", directory: "")
!6 = distinct !DISubroutineType(types: !7)
!7 = !{null}
!8 = !DILocalVariable(name: "nelems", arg: 3, scope: !4, file: !5, line: 1768, type: !9)
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = !DILocation(line: 0, scope: !4)
