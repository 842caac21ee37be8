; RUN: not salvor check %s --checks=wrong-value --pass=loop-reduce --variable=__cur -- -O2 -Xclang -disable-llvm-passes | FileCheck %s
; CHECK: [wrong-value]
; CHECK: pass: loop-reduce, {{.*}}, not-computed)
; Once the pass is fixed, drop 'not' and FileCheck.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
define ptr @_ZSt16__do_uninit_copyIN9__gnu_cxx17__normal_iteratorIPKN4YAML5RegExESt6vectorIS3_SaIS3_EEEEPS3_ET0_T_SC_SB_(ptr %0, ptr %1, ptr %2, ptr %3, ptr %4, ptr %5, ptr %6) personality ptr null !dbg !4 {
  br label %8
8:
  %9 = phi ptr [ %24, %23 ], [ null, %7 ]
    #dbg_value(ptr %9, !8, !DIExpression(), !13)
  br label %10
10:
  %11 = phi ptr [ %16, %15 ], [ null, %8 ]
    #dbg_value(ptr %11, !8, !DIExpression(), !57)
  %12 = invoke ptr @_ZSt16__do_uninit_copyIN9__gnu_cxx17__normal_iteratorIPKN4YAML5RegExESt6vectorIS3_SaIS3_EEEEPS3_ET0_T_SC_SB_(ptr null, ptr null, ptr null, ptr null, ptr null, ptr null, ptr null)
          to label %15 unwind label %13, !dbg !86
13:
  %14 = landingpad { ptr, i32 }
          catch ptr null
          catch ptr null
          catch ptr null
          catch ptr null
          catch ptr null
          catch ptr null
          catch ptr null
          catch ptr null
  br label %17
15:
  %16 = getelementptr i8, ptr %11, i64 32
  br label %10
17:
  %18 = phi ptr [ %20, %17 ], [ null, %13 ]
  %19 = getelementptr i8, ptr %18, i64 8
  %20 = getelementptr i8, ptr %18, i64 32
  br label %17
_ZSt16__do_uninit_copyIN9__gnu_cxx17__normal_iteratorIPKN4YAML5RegExESt6vectorIS3_SaIS3_EEEEPS3_ET0_T_SC_SB_.exit: ; No predecessors!
  br label %23
21:                                               ; No predecessors!
  %22 = landingpad { ptr, i32 }
          catch ptr null
          catch ptr null
          catch ptr null
          catch ptr null
  br label %25
23:
  %24 = getelementptr i8, ptr %9, i64 32
  br label %8
25:
  %26 = phi ptr [ %28, %25 ], [ null, %21 ]
  %27 = getelementptr i8, ptr %26, i64 8
  %28 = getelementptr i8, ptr %26, i64 32
  br label %25
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !2, retainedTypes: !2, globals: !2, imports: !2, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "regex_yaml.cpp", directory: "")
!2 = !{}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "__do_uninit_copy<__gnu_cxx::__normal_iterator<const YAML::RegEx *, std::vector<YAML::RegEx, std::allocator<YAML::RegEx> > >, YAML::RegEx *>", linkageName: "_ZSt16__do_uninit_copyIN9__gnu_cxx17__normal_iteratorIPKN4YAML5RegExESt6vectorIS3_SaIS3_EEEEPS3_ET0_T_SC_SB_", scope: !6, file: !5, line: 113, type: !7, scopeLine: 115, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, templateParams: !2, retainedNodes: !2, keyInstructions: true)
!5 = !DIFile(filename: "stl_uninitialized.h", directory: "")
!6 = !DINamespace(name: "std", scope: null)
!7 = distinct !DISubroutineType(types: !2)
!8 = !DILocalVariable(name: "__cur", scope: !4, file: !5, line: 116, type: !9)
!9 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !10, size: 64)
!10 = distinct !DICompositeType(tag: DW_TAG_class_type, name: "RegEx", scope: !12, file: !11, line: 31, size: 256, flags: DIFlagTypePassByReference | DIFlagNonTrivial, elements: !2, identifier: "_ZTSN4YAML5RegExE")
!11 = !DIFile(filename: "regex_yaml.h", directory: "")
!12 = !DINamespace(name: "YAML", scope: null)
!13 = !DILocation(line: 0, scope: !4, inlinedAt: !14)
!14 = distinct !DILocation(line: 137, column: 11, scope: !15, inlinedAt: !18)
!15 = distinct !DISubprogram(name: "__uninit_copy<__gnu_cxx::__normal_iterator<const YAML::RegEx *, std::vector<YAML::RegEx, std::allocator<YAML::RegEx> > >, YAML::RegEx *>", linkageName: "_ZNSt20__uninitialized_copyILb0EE13__uninit_copyIN9__gnu_cxx17__normal_iteratorIPKN4YAML5RegExESt6vectorIS5_SaIS5_EEEEPS5_EET0_T_SE_SD_", scope: !16, file: !5, line: 135, type: !7, scopeLine: 137, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, templateParams: !2, declaration: !17, retainedNodes: !2, keyInstructions: true)
!16 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "__uninitialized_copy<false>", scope: !6, file: !5, line: 131, size: 8, flags: DIFlagTypePassByValue, elements: !2, templateParams: !2, identifier: "_ZTSSt20__uninitialized_copyILb0EE")
!17 = !DISubprogram(name: "__uninit_copy<__gnu_cxx::__normal_iterator<const YAML::RegEx *, std::vector<YAML::RegEx, std::allocator<YAML::RegEx> > >, YAML::RegEx *>", linkageName: "_ZNSt20__uninitialized_copyILb0EE13__uninit_copyIN9__gnu_cxx17__normal_iteratorIPKN4YAML5RegExESt6vectorIS5_SaIS5_EEEEPS5_EET0_T_SE_SD_", scope: !16, file: !5, line: 135, type: !7, scopeLine: 135, flags: DIFlagPrototyped | DIFlagStaticMember, spFlags: DISPFlagOptimized, templateParams: !2)
!18 = distinct !DILocation(line: 184, column: 14, scope: !19, inlinedAt: !20)
!19 = distinct !DISubprogram(name: "uninitialized_copy<__gnu_cxx::__normal_iterator<const YAML::RegEx *, std::vector<YAML::RegEx, std::allocator<YAML::RegEx> > >, YAML::RegEx *>", linkageName: "_ZSt18uninitialized_copyIN9__gnu_cxx17__normal_iteratorIPKN4YAML5RegExESt6vectorIS3_SaIS3_EEEEPS3_ET0_T_SC_SB_", scope: !6, file: !5, line: 163, type: !7, scopeLine: 165, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, templateParams: !2, retainedNodes: !2, keyInstructions: true)
!20 = distinct !DILocation(line: 372, column: 14, scope: !21, inlinedAt: !23)
!21 = distinct !DISubprogram(name: "__uninitialized_copy_a<__gnu_cxx::__normal_iterator<const YAML::RegEx *, std::vector<YAML::RegEx, std::allocator<YAML::RegEx> > >, YAML::RegEx *, YAML::RegEx>", linkageName: "_ZSt22__uninitialized_copy_aIN9__gnu_cxx17__normal_iteratorIPKN4YAML5RegExESt6vectorIS3_SaIS3_EEEEPS3_S3_ET0_T_SC_SB_RSaIT1_E", scope: !6, file: !5, line: 365, type: !22, scopeLine: 367, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, templateParams: !2, retainedNodes: !2, keyInstructions: true)
!22 = distinct !DISubroutineType(types: !2)
!23 = distinct !DILocation(line: 601, column: 4, scope: !24, inlinedAt: !31)
!24 = distinct !DILexicalBlock(scope: !26, file: !25, line: 599, column: 7)
!25 = !DIFile(filename: "stl_vector.h", directory: "")
!26 = distinct !DISubprogram(name: "vector", linkageName: "_ZNSt6vectorIN4YAML5RegExESaIS1_EEC2ERKS3_", scope: !27, file: !25, line: 596, type: !28, scopeLine: 599, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, declaration: !30, retainedNodes: !2, keyInstructions: true)
!27 = distinct !DICompositeType(tag: DW_TAG_class_type, name: "vector<YAML::RegEx, std::allocator<YAML::RegEx> >", scope: !6, file: !25, line: 423, size: 192, flags: DIFlagTypePassByReference | DIFlagNonTrivial, elements: !2, templateParams: !2, identifier: "_ZTSSt6vectorIN4YAML5RegExESaIS1_EE")
!28 = distinct !DISubroutineType(types: !29)
!29 = !{null}
!30 = !DISubprogram(name: "vector", linkageName: "_ZNSt6vectorIN4YAML5RegExESaIS1_EEC4ERKS3_", scope: !27, file: !25, line: 596, type: !28, scopeLine: 596, flags: DIFlagPublic | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!31 = distinct !DILocation(line: 31, column: 20, scope: !32, inlinedAt: !35)
!32 = distinct !DISubprogram(name: "RegEx", linkageName: "_ZN4YAML5RegExC2ERKS0_", scope: !10, file: !11, line: 31, type: !33, scopeLine: 31, flags: DIFlagArtificial | DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, declaration: !34, retainedNodes: !2, keyInstructions: true)
!33 = distinct !DISubroutineType(types: !29)
!34 = !DISubprogram(name: "RegEx", linkageName: "_ZN4YAML5RegExC4ERKS0_", scope: !10, type: !33, flags: DIFlagPublic | DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!35 = distinct !DILocation(line: 119, column: 25, scope: !36, inlinedAt: !39)
!36 = distinct !DISubprogram(name: "_Construct<YAML::RegEx, const YAML::RegEx &>", linkageName: "_ZSt10_ConstructIN4YAML5RegExEJRKS1_EEvPT_DpOT0_", scope: !6, file: !37, line: 109, type: !38, scopeLine: 110, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, templateParams: !2, retainedNodes: !2, keyInstructions: true)
!37 = !DIFile(filename: "stl_construct.h", directory: "")
!38 = distinct !DISubroutineType(types: !29)
!39 = distinct !DILocation(line: 120, column: 6, scope: !40, inlinedAt: !43)
!40 = distinct !DILexicalBlock(scope: !41, file: !5, line: 119, column: 4)
!41 = distinct !DILexicalBlock(scope: !42, file: !5, line: 119, column: 4)
!42 = distinct !DILexicalBlock(scope: !4, file: !5, line: 118, column: 2)
!43 = distinct !DILocation(line: 137, column: 11, scope: !15, inlinedAt: !44)
!44 = distinct !DILocation(line: 184, column: 14, scope: !19, inlinedAt: !45)
!45 = distinct !DILocation(line: 372, column: 14, scope: !21, inlinedAt: !46)
!46 = distinct !DILocation(line: 601, column: 4, scope: !24, inlinedAt: !47)
!47 = distinct !DILocation(line: 31, column: 20, scope: !32, inlinedAt: !48)
!48 = distinct !DILocation(line: 119, column: 25, scope: !36, inlinedAt: !49)
!49 = distinct !DILocation(line: 120, column: 6, scope: !40, inlinedAt: !50)
!50 = distinct !DILocation(line: 137, column: 11, scope: !15, inlinedAt: !51)
!51 = distinct !DILocation(line: 184, column: 14, scope: !19, inlinedAt: !52)
!52 = distinct !DILocation(line: 372, column: 14, scope: !21, inlinedAt: !53)
!53 = distinct !DILocation(line: 601, column: 4, scope: !24, inlinedAt: !54)
!54 = distinct !DILocation(line: 31, column: 20, scope: !32, inlinedAt: !55)
!55 = distinct !DILocation(line: 119, column: 25, scope: !36, inlinedAt: !56)
!56 = distinct !DILocation(line: 120, column: 6, scope: !40)
!57 = !DILocation(line: 0, scope: !4, inlinedAt: !58)
!58 = distinct !DILocation(line: 137, column: 11, scope: !15, inlinedAt: !59)
!59 = distinct !DILocation(line: 184, column: 14, scope: !19, inlinedAt: !60)
!60 = distinct !DILocation(line: 372, column: 14, scope: !21, inlinedAt: !61)
!61 = distinct !DILocation(line: 601, column: 4, scope: !24, inlinedAt: !62)
!62 = distinct !DILocation(line: 31, column: 20, scope: !32, inlinedAt: !63)
!63 = distinct !DILocation(line: 119, column: 25, scope: !36, inlinedAt: !64)
!64 = distinct !DILocation(line: 120, column: 6, scope: !40, inlinedAt: !65)
!65 = distinct !DILocation(line: 137, column: 11, scope: !15, inlinedAt: !66)
!66 = distinct !DILocation(line: 184, column: 14, scope: !19, inlinedAt: !67)
!67 = distinct !DILocation(line: 372, column: 14, scope: !21, inlinedAt: !68)
!68 = distinct !DILocation(line: 601, column: 4, scope: !24, inlinedAt: !69)
!69 = distinct !DILocation(line: 31, column: 20, scope: !32, inlinedAt: !70)
!70 = distinct !DILocation(line: 119, column: 25, scope: !36, inlinedAt: !71)
!71 = distinct !DILocation(line: 120, column: 6, scope: !40, inlinedAt: !72)
!72 = distinct !DILocation(line: 137, column: 11, scope: !15, inlinedAt: !73)
!73 = distinct !DILocation(line: 184, column: 14, scope: !19, inlinedAt: !74)
!74 = distinct !DILocation(line: 372, column: 14, scope: !21, inlinedAt: !75)
!75 = distinct !DILocation(line: 601, column: 4, scope: !24, inlinedAt: !76)
!76 = distinct !DILocation(line: 31, column: 20, scope: !32, inlinedAt: !77)
!77 = distinct !DILocation(line: 119, column: 25, scope: !36, inlinedAt: !78)
!78 = distinct !DILocation(line: 120, column: 6, scope: !40, inlinedAt: !79)
!79 = distinct !DILocation(line: 137, column: 11, scope: !15, inlinedAt: !80)
!80 = distinct !DILocation(line: 184, column: 14, scope: !19, inlinedAt: !81)
!81 = distinct !DILocation(line: 372, column: 14, scope: !21, inlinedAt: !82)
!82 = distinct !DILocation(line: 601, column: 4, scope: !24, inlinedAt: !83)
!83 = distinct !DILocation(line: 31, column: 20, scope: !32, inlinedAt: !84)
!84 = distinct !DILocation(line: 119, column: 25, scope: !36, inlinedAt: !85)
!85 = distinct !DILocation(line: 120, column: 6, scope: !40, inlinedAt: !14)
!86 = !DILocation(line: 137, column: 11, scope: !15, inlinedAt: !87, atomGroup: 1, atomRank: 2)
!87 = distinct !DILocation(line: 184, column: 14, scope: !19, inlinedAt: !88)
!88 = distinct !DILocation(line: 372, column: 14, scope: !21, inlinedAt: !89)
!89 = distinct !DILocation(line: 601, column: 4, scope: !24, inlinedAt: !90)
!90 = distinct !DILocation(line: 31, column: 20, scope: !32, inlinedAt: !91)
!91 = distinct !DILocation(line: 119, column: 25, scope: !36, inlinedAt: !92)
!92 = distinct !DILocation(line: 120, column: 6, scope: !40, inlinedAt: !58)
