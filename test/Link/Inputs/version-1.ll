; ModuleID = 'stored.c'
source_filename = "stored.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

; Function Attrs: noinline nounwind uwtable
define dso_local void @run(i32 noundef %0) local_unnamed_addr #0 !dbg !23 !salvor !33 {
  %2 = alloca i64, align 8
    #dbg_value(i32 %0, !27, !DIExpression(), !53)
    #dbg_value(i32 poison, !28, !DIExpression(), !53)
    #dbg_value(i32 0, !29, !DIExpression(), !53)
    #dbg_value(i32 poison, !29, !DIExpression(), !54)
  call void @llvm.lifetime.start.p0(ptr nonnull %2) #4, !dbg !55
    #dbg_value(i64 1, !32, !DIExpression(), !53)
  tail call void @observe() #4, !dbg !56
    #dbg_value(i64 20, !32, !DIExpression(), !53)
  store i64 20, ptr %2, align 8, !dbg !57, !tbaa !58
  %3 = ptrtoint ptr %2 to i64, !dbg !60
  call void @consume(i64 noundef %3) #4, !dbg !61
  %4 = sext i32 %0 to i64, !dbg !62
  call void @consume(i64 noundef %4) #4, !dbg !63
  call void @llvm.lifetime.end.p0(ptr nonnull %2) #4, !dbg !64
  ret void, !dbg !65
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

declare !dbg !45 void @observe() local_unnamed_addr #2

declare !dbg !49 void @consume(i64 noundef) local_unnamed_addr #2

; Function Attrs: nounwind uwtable
define dso_local noundef i32 @main() local_unnamed_addr #3 !dbg !66 !salvor !69 {
  %1 = tail call i64 @opaque(i64 noundef -30) #4, !dbg !75
  %2 = trunc i64 %1 to i32, !dbg !75
  tail call void @run(i32 noundef %2), !dbg !76
  ret i32 0, !dbg !77
}

declare !dbg !72 i64 @opaque(i64 noundef) local_unnamed_addr #2

attributes #0 = { noinline nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!11, !12, !13, !14, !15, !16, !17}
!llvm.errno.tbaa = !{!18}
!salvor.statics = !{!22}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !2, globals: !4, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "stored.c", directory: ".", checksumkind: CSK_MD5, checksum: "44f67eadcfe72dc029afa92bf17584ea")
!2 = !{!3}
!3 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!4 = !{!5}
!5 = !DIGlobalVariableExpression(var: !6, expr: !DIExpression())
!6 = distinct !DIGlobalVariable(name: "limits", scope: !0, file: !1, line: 3, type: !7, isLocal: true, isDefinition: true)
!7 = !DICompositeType(tag: DW_TAG_array_type, baseType: !8, size: 64, elements: !9)
!8 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!9 = !{!10}
!10 = !DISubrange(count: 2)
!11 = !{i32 7, !"Dwarf Version", i32 5}
!12 = !{i32 2, !"Debug Info Version", i32 3}
!13 = !{i32 1, !"wchar_size", i32 4}
!14 = !{i32 8, !"PIC Level", i32 2}
!15 = !{i32 7, !"PIE Level", i32 2}
!16 = !{i32 7, !"uwtable", i32 2}
!17 = !{i32 1, !"EnableSplitLTOUnit", i32 0}
!18 = !{!19, !19, i64 0}
!19 = !{!"int", !20, i64 0}
!20 = !{!"omnipotent char", !21, i64 0}
!21 = !{!"Simple C/C++ TBAA"}
!22 = !{!"\01\01\01\00\01\00@\8A\80\80\80\C0\02", !6}
!23 = distinct !DISubprogram(name: "run", scope: !1, file: !1, line: 7, type: !24, scopeLine: 7, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !26, keyInstructions: true)
!24 = !DISubroutineType(types: !25)
!25 = !{null, !8}
!26 = !{!27, !28, !29, !30, !32}
!27 = !DILocalVariable(name: "size", arg: 1, scope: !23, file: !1, line: 7, type: !8)
!28 = !DILocalVariable(name: "part", scope: !23, file: !1, line: 8, type: !8)
!29 = !DILocalVariable(name: "sum", scope: !23, file: !1, line: 9, type: !8)
!30 = !DILocalVariable(name: "i", scope: !31, file: !1, line: 10, type: !8)
!31 = distinct !DILexicalBlock(scope: !23, file: !1, line: 10, column: 3)
!32 = !DILocalVariable(name: "level", scope: !23, file: !1, line: 12, type: !3)
!33 = !{!"\01\95\F9\FB\95\09\07\01\00\00\01\01\01\00\00\01\00\00\00\00\00\00\01\01\01\04\00\01\03\01\00\00\04\00\01\00\00\00\00\01\00\01\01\06\00\01\03\07\00\01\00\08\02\00\01\01\03\01\00@\00\00\04\01\05\00\01\01\02\01\01\0B\01\05\00\01\00\01\02\03\01\01\00\0A\00@\00\00\04\0C\05\00\01\00\0E\02\04\01\0F\0D\05\00\01\00\01\02\01\01", !34, !DIExpression(), !23, !36, i32 poison, !37, !32, !DIExpression(DW_OP_LLVM_fragment, 0, 1), !DIExpression(DW_OP_LLVM_fragment, 1, 1), i1 poison, i64 1, !38, !52}
!34 = distinct !DILocalVariable(name: ".salvor", scope: !23, type: !35, flags: DIFlagArtificial)
!35 = !DIBasicType(tag: DW_TAG_unspecified_type, name: ".salvor")
!36 = distinct !DILocalVariable(name: ".salvor", scope: !23, type: !35, flags: DIFlagArtificial)
!37 = distinct !DILocalVariable(name: ".salvor", scope: !23, type: !35, flags: DIFlagArtificial)
!38 = !{!"\01\01\00\00\00\01\01\06\0F\01\01\14\02\03\02\16\01\05\1A\01\04\1E\01\01-\00\08\06\00\00\00\00 \00\00\05\01\0F\02\00 \00\01\05\01\0F\03\00 \00\01\00\00\00\00\00 \00\01\01\00\08\00\00 \00\01\04\00\00\00\00@\00\00\02\05!\00\01\07@\02\01\01@\00\01\05\01\00@\00\01\04\00 \00\00\03\00\00\00\00@\01\01\01\00-\00\00\00\00\00\00\00\01\08\14\02\00\00\00\00\00\01\08\0E\02\00\00\01\02\00\01\08\07\02\00\00\01\01\00\00\01\09\07\02\00\00\02\01\00\00\01\0A\0C\01\00\00\03\01\00\01\0A\08\10\00\00\00\00\00\01\0A\13\01\00\00\00\00\00\01\0A\17\13\00\00\00\00\00\01\0A\1C\13\00\00\00\00\00\01\0A\15\13\00\00\04\01\00\01\0A\03\10\00\00\05\01\00\00\00\01\0B\09\13\00\00\00\00\00\01\0B\09\13\00\00\06\02\00\01\0B\09\13\00\00\06\01\00\01\0B\05\13\00\00\08\01\00\01\0A\22\13\00\00\00\00\00\01\0A\22\13\00\00\07\02\00\01\0A\22\13\00\00\07\01\00\01\0A\03\13\00\00\00\00\00\00\01\0C\08\02\00\00\09\01\00\01\0D\03\02\00\00\00\00\00\01\0E\0B\02\00\00\0A\03\00\01\0E\0B\02\00\00\0A\02\00\01\0E\09\02\00\00\0A\01\00\01\0F\0B\02\00\00\00\00\00\01\0F\03\02\00\00\00\00\00\01\10\0B\02\00\00\00\00\00(\01\10\03\02\00\00\00\00\00\00\00\00\01\11\01\02\00\00\0B\01\00\06\08\1F #%(\01!\07,\00\04\08\01\01\00\01\01\01 \00\01\03 \01\00\01\00%\01\00\01\01\01\01@\00\01\07(/\000\01\01\1C@\01,\00\06\00\00\01\15\01\02\01\01 \00\01\02\01\07 \02,\01\00 \00\01\22\00\00\01\01\00\01\00\01\01\00\00\00\00\00\00\00\00\04\00 \00\02\00\00\01\01 \00\01\00\00\06\01\00 \00\01\00\00 \00\03\00\008\00\078\00\0A\01\00 \00\01\01\00 \00\04\00\008\00\0B8\00\0C\01\00 \00\01\02\03\19\01\00 \00\01\04\00 \00\04\00\008\00\0D8\00\0E\01\00 \00\01\03\04\1D\01\00 \00\01\05\06,\01\01 \00\01\0499\01\07 \02\01\01 \00\01\01;\00\01\07 \023:\00\04\06\00\01\00\07\01\02\00\01\02\03\00\01\03\04\00\01\01\01\0A\03\10\00\00\00\00\00\00\035AB\00", !23, !32, !37, !36, !27, !28, !34, !31, !39, !40, !45, !"observe", !49, !"consume", !29, !30}
!39 = distinct !DILexicalBlock(scope: !31, file: !1, line: 10, column: 3)
!40 = distinct !DISubprogram(name: "third", scope: !1, file: !1, line: 5, type: !41, scopeLine: 5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !43, keyInstructions: true)
!41 = !DISubroutineType(types: !42)
!42 = !{!8, !8}
!43 = !{!44}
!44 = !DILocalVariable(name: "size", arg: 1, scope: !40, file: !1, line: 5, type: !8)
!45 = !DISubprogram(name: "observe", scope: !46, file: !46, line: 10, type: !47, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!46 = !DIFile(filename: "./../../Inputs/observe.h", directory: ".", checksumkind: CSK_MD5, checksum: "3a908a97e94ea64192333d0ffc9f9245")
!47 = !DISubroutineType(types: !48)
!48 = !{null}
!49 = !DISubprogram(name: "consume", scope: !46, file: !46, line: 11, type: !50, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!50 = !DISubroutineType(types: !51)
!51 = !{null, !3}
!52 = !{!"\01\01\00\00\00\00\01\05\00\01\00\00\00\00\00 \00\01\00\05\00\00\01\05%\02\00\00\00\00\00\01\05*\02\00\00\01\02\00\01\05\1E\02\00\00\01\01\00\00\00\02\04\01\0A \02\01\01 \00\01\00\01\00 \00\01\03\00\00\01\00\00\01\00 \00\01\00\02\01\00 \00\01\00\01\07\01\03\00\01\00\00\00\00\01\00", !40, !44}
!53 = !DILocation(line: 0, scope: !23)
!54 = !DILocation(line: 0, scope: !23, isImplicitCode: true)
!55 = !DILocation(line: 12, column: 3, scope: !23)
!56 = !DILocation(line: 13, column: 3, scope: !23)
!57 = !DILocation(line: 14, column: 9, scope: !23, atomGroup: 10, atomRank: 1)
!58 = !{!59, !59, i64 0}
!59 = !{!"long", !20, i64 0}
!60 = !DILocation(line: 15, column: 11, scope: !23)
!61 = !DILocation(line: 15, column: 3, scope: !23)
!62 = !DILocation(line: 16, column: 11, scope: !23)
!63 = !DILocation(line: 16, column: 3, scope: !23)
!64 = !DILocation(line: 17, column: 1, scope: !23)
!65 = !DILocation(line: 17, column: 1, scope: !23, atomGroup: 11, atomRank: 1)
!66 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 19, type: !67, scopeLine: 19, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!67 = !DISubroutineType(types: !68)
!68 = !{!8}
!69 = !{!"\01\A0\98\99\88\0C\01\01\00\00\01\01\01\00\00\01\00\00\00\00\00\00\01\01\01\01", !70, !DIExpression(), !66, !71}
!70 = distinct !DILocalVariable(name: ".salvor", scope: !66, type: !35, flags: DIFlagArtificial)
!71 = !{!"\01\01\00\00\00\00\01\04\00\01\01\00\00\00\00@\00\01\00\04\01\13\16\02\00\00\00\00\00\04\01\13\12\02\00\00\00\00\00\01\13$\02\00\00\01\01\00\02\00\02\00\00\03\01\00 \00\01\00\02\00\01\00\01\01\01\00@\00\01\E2\FF\FF\FF\FF\FF\FF\FF\FF\01\02\01\01\01\01\01\1A \01\01\01@\00\01\00\00\01\00\00\00\00\00\00\00\00\00", !66, !70, !72, !"opaque", !23, !"run"}
!72 = !DISubprogram(name: "opaque", scope: !46, file: !46, line: 12, type: !73, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!73 = !DISubroutineType(types: !74)
!74 = !{!3, !3}
!75 = !DILocation(line: 19, column: 22, scope: !66)
!76 = !DILocation(line: 19, column: 18, scope: !66)
!77 = !DILocation(line: 19, column: 36, scope: !66, atomGroup: 1, atomRank: 1)

