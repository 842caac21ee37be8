; RUN: not salvor check %s --checks=wrong-value --pass=simplifycfg --variable=slot --passes=simplifycfg | FileCheck %s
; CHECK: [wrong-value]
; CHECK: pass: simplifycfg, {{.*}}, not-computed)
; Once the pass is fixed, drop 'not' and FileCheck.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
define void @luaV_finishset(i1 %0) !dbg !4 {
  br label %2
2:
  %3 = phi ptr [ null, %1 ], [ %9, %6 ]
  br i1 %0, label %6, label %4
4:
  %5 = load ptr, ptr null, align 8
  br label %6
6:
  %7 = phi i1 [ true, %4 ], [ false, %2 ]
  %8 = phi ptr [ %5, %4 ], [ null, %2 ]
  %9 = phi ptr [ null, %4 ], [ null, %2 ]
    #dbg_value(ptr %8, !8, !DIExpression(), !14)
  br i1 %7, label %2, label %10
10:
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !2, retainedTypes: !2, globals: !2, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "lvm.c", directory: "")
!2 = !{}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "luaV_finishset", scope: !5, file: !5, line: 330, type: !6, scopeLine: 331, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !2, keyInstructions: true)
!5 = !DIFile(filename: "lvm.c", directory: "")
!6 = distinct !DISubroutineType(types: !7)
!7 = !{null}
!8 = !DILocalVariable(name: "slot", arg: 5, scope: !4, file: !5, line: 331, type: !9)
!9 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !10, size: 64)
!10 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !11)
!11 = !DIDerivedType(tag: DW_TAG_typedef, name: "TValue", file: !12, line: 67, baseType: !13)
!12 = !DIFile(filename: "lobject.h", directory: "")
!13 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "TValue", file: !12, line: 65, size: 128, elements: !2)
!14 = !DILocation(line: 0, scope: !4)
