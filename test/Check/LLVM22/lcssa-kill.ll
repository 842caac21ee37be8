; RUN: not salvor check %s --checks=lost-variable --pass=lcssa --variable=out --passes=lcssa | FileCheck %s
; CHECK: [lost-variable]
; CHECK: pass: lcssa, {{.*}}, killed)
; Once the pass is fixed, drop 'not' and FileCheck.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
define void @_ZN4YAML12DecodeBase64ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE(ptr %0) !dbg !4 {
  %2 = getelementptr i8, ptr %0, i64 8, !dbg !8
  br label %3
3:
  %4 = phi ptr [ null, %1 ], [ null, %5 ]
  br i1 true, label %5, label %6
5:
  br i1 true, label %8, label %3
6:
  %7 = ptrtoint ptr %4 to i64
  ret void
8:
    #dbg_value(ptr %4, !23, !DIExpression(), !26)
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !2, globals: !2, imports: !2, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "binary.cpp", directory: "")
!2 = !{}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "DecodeBase64", linkageName: "_ZN4YAML12DecodeBase64ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE", scope: !6, file: !5, line: 68, type: !7, scopeLine: 68, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !2, keyInstructions: true)
!5 = !DIFile(filename: "binary.cpp", directory: "")
!6 = !DINamespace(name: "YAML", scope: null)
!7 = distinct !DISubroutineType(types: !2)
!8 = !DILocation(line: 1064, column: 16, scope: !9, inlinedAt: !17)
!9 = distinct !DISubprogram(name: "size", linkageName: "_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE4sizeEv", scope: !11, file: !10, line: 1063, type: !15, scopeLine: 1064, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, declaration: !16, retainedNodes: !2, keyInstructions: true)
!10 = !DIFile(filename: "basic_string.h", directory: "")
!11 = distinct !DICompositeType(tag: DW_TAG_class_type, name: "basic_string<char, std::char_traits<char>, std::allocator<char> >", scope: !13, file: !12, line: 1082, size: 256, flags: DIFlagTypePassByReference | DIFlagNonTrivial, elements: !2, templateParams: !2, identifier: "_ZTSNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE")
!12 = !DIFile(filename: "basic_string.tcc", directory: "")
!13 = !DINamespace(name: "__cxx11", scope: !14, exportSymbols: true)
!14 = !DINamespace(name: "std", scope: null)
!15 = distinct !DISubroutineType(types: !2)
!16 = !DISubprogram(name: "size", linkageName: "_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE4sizeEv", scope: !11, file: !10, line: 1063, type: !15, scopeLine: 1063, flags: DIFlagPublic | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!17 = distinct !DILocation(line: 1184, column: 22, scope: !18, inlinedAt: !21)
!18 = distinct !DISubprogram(name: "empty", linkageName: "_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE5emptyEv", scope: !11, file: !10, line: 1183, type: !19, scopeLine: 1184, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, declaration: !20, retainedNodes: !2, keyInstructions: true)
!19 = distinct !DISubroutineType(types: !2)
!20 = !DISubprogram(name: "empty", linkageName: "_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE5emptyEv", scope: !11, file: !10, line: 1183, type: !19, scopeLine: 1183, flags: DIFlagPublic | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!21 = distinct !DILocation(line: 70, column: 13, scope: !22)
!22 = distinct !DILexicalBlock(scope: !4, file: !5, line: 70, column: 7)
!23 = !DILocalVariable(name: "out", scope: !4, file: !5, line: 74, type: !24)
!24 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !25, size: 64)
!25 = !DIBasicType(name: "unsigned char", size: 8, encoding: DW_ATE_unsigned_char)
!26 = !DILocation(line: 0, scope: !4)
