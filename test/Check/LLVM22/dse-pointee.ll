; RUN: not salvor check %s --checks=wrong-value --pass=dse --variable=r --passes=dse | FileCheck %s
; CHECK: [wrong-value]
; CHECK: pass: dse, {{.*}}, pointee)
; Once the pass is fixed, drop 'not' and FileCheck.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
%struct.req = type { i64, i64, i64 }
define void @run() !dbg !4 {
  %1 = alloca %struct.req, align 8
  call void @llvm.lifetime.start.p0(ptr %1)
    #dbg_value(ptr %1, !8, !DIExpression(), !13)
  store i64 0, ptr %1, align 8
  tail call void @observe(), !dbg !15
  ret void
}
declare void @llvm.lifetime.start.p0(ptr captures(none)) #0
declare void @observe()
attributes #0 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !2, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "dse_through_pointer.c", directory: "")
!2 = !{}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "run", scope: !5, file: !5, line: 11, type: !6, scopeLine: 11, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !2, keyInstructions: true)
!5 = !DIFile(filename: "dse_through_pointer.c", directory: "")
!6 = distinct !DISubroutineType(types: !7)
!7 = !{null}
!8 = !DILocalVariable(name: "r", arg: 1, scope: !9, file: !5, line: 10, type: !11)
!9 = distinct !DISubprogram(name: "start", scope: !5, file: !5, line: 10, type: !10, scopeLine: 10, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !2, keyInstructions: true)
!10 = distinct !DISubroutineType(types: !7)
!11 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !12, size: 64)
!12 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "req", file: !5, line: 8, size: 192, elements: !2)
!13 = !DILocation(line: 0, scope: !9, inlinedAt: !14)
!14 = distinct !DILocation(line: 14, column: 3, scope: !4)
!15 = !DILocation(line: 10, column: 50, scope: !9, inlinedAt: !14)
