; RUN: not salvor check %s --checks=wrong-value --pass=memcpyopt --variable=stream --passes=memcpyopt | FileCheck %s
; CHECK: [wrong-value]
; CHECK: pass: memcpyopt, {{.*}}, memory)
; Once the pass is fixed, drop 'not' and FileCheck.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
%struct.z_stream_s = type { ptr, i32, i64, ptr, i32, i64, ptr, ptr, ptr, ptr, ptr, i32, i64, i64 }
define i32 @compress2() !dbg !5 {
  %1 = alloca %struct.z_stream_s, align 8
  %2 = getelementptr i8, ptr %1, i64 72
  store ptr null, ptr %2, align 8, !DIAssignID !8
    #dbg_assign(ptr null, !9, !DIExpression(DW_OP_LLVM_fragment, 576, 64), !8, ptr %2, !DIExpression(), !13)
  %3 = getelementptr i8, ptr %1, i64 80
  store ptr null, ptr %3, align 8, !DIAssignID !14
    #dbg_assign(ptr null, !9, !DIExpression(DW_OP_LLVM_fragment, 640, 64), !14, ptr %3, !DIExpression(), !13)
  %4 = call i32 @deflateInit_(ptr %1)
  ret i32 0
}
declare i32 @deflateInit_(ptr)
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3, !4}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !2, globals: !2, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "compress.c", directory: "")
!2 = !{}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!5 = distinct !DISubprogram(name: "compress2", scope: !6, file: !6, line: 22, type: !7, scopeLine: 28, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !2, keyInstructions: true)
!6 = !DIFile(filename: "compress.c", directory: "")
!7 = distinct !DISubroutineType(types: !2)
!8 = distinct !DIAssignID()
!9 = !DILocalVariable(name: "stream", scope: !5, file: !6, line: 29, type: !10)
!10 = !DIDerivedType(tag: DW_TAG_typedef, name: "z_stream", file: !11, line: 106, baseType: !12)
!11 = !DIFile(filename: "zlib.h", directory: "")
!12 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "z_stream_s", file: !11, line: 86, size: 896, elements: !2)
!13 = !DILocation(line: 0, scope: !5)
!14 = distinct !DIAssignID()
