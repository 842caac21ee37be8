; RUN: not salvor check %s --checks=wrong-value --pass=loop-reduce --variable=s -- -O2 | FileCheck %s
; CHECK: [wrong-value]
; CHECK: pass: loop-reduce, {{.*}}, memory)
; Once the pass is fixed, drop 'not' and FileCheck.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
%struct.stats = type { i64, i64 }
declare void @report(ptr)
declare i64 @opaque()
define void @run(i64 %0) !dbg !4 {
  %2 = alloca %struct.stats, align 8
    #dbg_declare(ptr %2, !8, !DIExpression(), !10)
  br label %3
3:
  %4 = phi i64 [ 0, %1 ], [ %8, %7 ]
  %.0 = phi i64 [ 0, %1 ], [ %10, %7 ]
  %5 = icmp slt i64 %.0, %0
  br i1 %5, label %7, label %6
6:
  call void @report(ptr %2)
  ret void
7:
  %8 = add i64 %4, 1
  store i64 %4, ptr %2, align 8
  %9 = call i64 @opaque()
  %10 = add i64 %.0, 1
  br label %3
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !2, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "licm_promote_local.c", directory: "")
!2 = !{}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "run", scope: !5, file: !5, line: 10, type: !6, scopeLine: 10, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !2, keyInstructions: true)
!5 = !DIFile(filename: "licm_promote_local.c", directory: "")
!6 = distinct !DISubroutineType(types: !7)
!7 = !{null}
!8 = !DILocalVariable(name: "s", scope: !4, file: !5, line: 11, type: !9)
!9 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "stats", file: !5, line: 8, size: 128, elements: !2)
!10 = !DILocation(line: 11, column: 16, scope: !4)
