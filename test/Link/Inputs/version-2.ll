; ModuleID = 'stored.c'
source_filename = "stored.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

; Function Attrs: noinline nounwind uwtable
define dso_local void @run(i32 noundef %0) local_unnamed_addr #0 !dbg !24 !salvor !34 {
  %2 = alloca i64, align 8
    #dbg_value(i32 %0, !28, !DIExpression(), !55)
    #dbg_value(i32 poison, !29, !DIExpression(), !55)
    #dbg_value(i32 0, !30, !DIExpression(), !55)
    #dbg_value(i32 poison, !30, !DIExpression(), !56)
  call void @llvm.lifetime.start.p0(ptr nonnull %2) #4, !dbg !57
    #dbg_value(i64 1, !33, !DIExpression(), !55)
  tail call void @observe() #4, !dbg !58
    #dbg_value(i64 20, !33, !DIExpression(), !55)
  store i64 20, ptr %2, align 8, !dbg !59, !tbaa !60
  %3 = ptrtoint ptr %2 to i64, !dbg !62
  call void @consume(i64 noundef %3) #4, !dbg !63
  %4 = sext i32 %0 to i64, !dbg !64
  call void @consume(i64 noundef %4) #4, !dbg !65
  call void @llvm.lifetime.end.p0(ptr nonnull %2) #4, !dbg !66
  ret void, !dbg !67
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

declare !dbg !47 void @observe() local_unnamed_addr #2

declare !dbg !51 void @consume(i64 noundef) local_unnamed_addr #2

; Function Attrs: nounwind uwtable
define dso_local noundef i32 @main() local_unnamed_addr #3 !dbg !68 !salvor !71 {
  %1 = tail call i64 @opaque(i64 noundef -30) #4, !dbg !77
  %2 = trunc i64 %1 to i32, !dbg !77
  tail call void @run(i32 noundef %2), !dbg !78
  ret i32 0, !dbg !79
}

declare !dbg !74 i64 @opaque(i64 noundef) local_unnamed_addr #2

attributes #0 = { noinline nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!11, !12, !13, !14, !15, !16, !17}
!llvm.ident = !{!18}
!llvm.errno.tbaa = !{!19}
!salvor.statics = !{!23}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !2, globals: !4, splitDebugInlining: false, nameTableKind: None)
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
!18 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!19 = !{!20, !20, i64 0}
!20 = !{!"int", !21, i64 0}
!21 = !{!"omnipotent char", !22, i64 0}
!22 = !{!"Simple C/C++ TBAA"}
!23 = !{!"\02\01\01\00\01\00@\8A\80\80\80\C0\02", !6}
!24 = distinct !DISubprogram(name: "run", scope: !1, file: !1, line: 7, type: !25, scopeLine: 7, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !27, keyInstructions: true)
!25 = !DISubroutineType(types: !26)
!26 = !{null, !8}
!27 = !{!28, !29, !30, !31, !33}
!28 = !DILocalVariable(name: "size", arg: 1, scope: !24, file: !1, line: 7, type: !8)
!29 = !DILocalVariable(name: "part", scope: !24, file: !1, line: 8, type: !8)
!30 = !DILocalVariable(name: "sum", scope: !24, file: !1, line: 9, type: !8)
!31 = !DILocalVariable(name: "i", scope: !32, file: !1, line: 10, type: !8)
!32 = distinct !DILexicalBlock(scope: !24, file: !1, line: 10, column: 3)
!33 = !DILocalVariable(name: "level", scope: !24, file: !1, line: 12, type: !3)
!34 = !{!"\02\95\F9\FB\95\09\04\01\00\00\01\01\01\00\00\01\00\00\00\00\00\00\01\01\01\04\00\01\03\01\00\00\04\00\01\00\00\00\00\01\00\01\01\06\00\01\03\07\00\01\00\08\03\00\00\01\03\05\00\01\00\01\02\01\01", !35, !DIExpression(), !24, !37, i32 poison, !38, !39, i32 20, !40, !54}
!35 = distinct !DILocalVariable(name: ".salvor", scope: !24, type: !36, flags: DIFlagArtificial)
!36 = !DIBasicType(tag: DW_TAG_unspecified_type, name: ".salvor")
!37 = distinct !DILocalVariable(name: ".salvor", scope: !24, type: !36, flags: DIFlagArtificial)
!38 = distinct !DILocalVariable(name: ".salvor", scope: !24, type: !36, flags: DIFlagArtificial)
!39 = distinct !DILocalVariable(name: ".salvor", scope: !24, type: !36, flags: DIFlagArtificial)
!40 = !{!"\01\01\00\00\06\0F\01\01\14\02\03\02\16\01\05\1A\01\04\1E\01\01-\00\08\06\00\00\00\00 \00\00\05\01\0F\02\00 \00\01\05\01\0F\03\00 \00\01\00\00\00\00\00 \00\01\01\00\08\00\00 \00\01\03\00\00\00\00@\01\01\04\00\00\00\00@\00\00\02\05!\00\01\07@\02\01\01@\00\01\06\01\00@\00\01\04\00 \00\01\01\00-\00\00\00\00\00\00\00\01\08\14\02\00\00\00\00\00\01\08\0E\02\00\00\01\02\00\01\08\07\02\00\00\01\01\00\00\01\09\07\02\00\00\02\01\00\00\01\0A\0C\01\00\00\03\01\00\01\0A\08\10\00\00\00\00\00\01\0A\13\01\00\00\00\00\00\01\0A\17\13\00\00\00\00\00\01\0A\1C\13\00\00\00\00\00\01\0A\15\13\00\00\04\01\00\01\0A\03\10\00\00\05\01\00\00\00\01\0B\09\13\00\00\00\00\00\01\0B\09\13\00\00\06\02\00\01\0B\09\13\00\00\06\01\00\01\0B\05\13\00\00\08\01\00\01\0A\22\13\00\00\00\00\00\01\0A\22\13\00\00\07\02\00\01\0A\22\13\00\00\07\01\00\01\0A\03\13\00\00\00\00\00\00\01\0C\08\02\00\00\09\01\00\01\0D\03\02\00\00\00\00\00\01\0E\0B\02\00\00\0A\03\00\01\0E\0B\02\00\00\0A\02\00\01\0E\09\02\00\00\0A\01\00\01\0F\0B\02\00\00\00\00\00\01\0F\03\02\00\00\00\00\00\01\10\0B\02\00\00\00\00\00(\01\10\03\02\00\00\00\00\00\00\00\00\01\11\01\02\00\00\0B\01\00\06\08\1F #%(\01!\07,\00\04\08\01\01\00\01\01\01 \00\01\03 \01\00\01\00%\01\00\01\01\01\01@\00\01\05(/\000\01\01\1C@\01,\00\06\00\00\01\15\01\02\01\01 \00\01\02\01\07 \02,\01\00 \00\01\22\00\00\01\01\00\01\00\01\01\00\00\00\00\00\00\00\00\04\00 \00\02\00\00\01\01 \00\01\00\00\06\01\00 \00\01\00\00 \00\03\00\008\00\078\00\0A\01\00 \00\01\01\00 \00\04\00\008\00\0B8\00\0C\01\00 \00\01\02\03\19\01\00 \00\01\04\00 \00\04\00\008\00\0D8\00\0E\01\00 \00\01\03\04\1D\01\00 \00\01\05\06,\01\01 \00\01\0499\01\07 \02\01\01 \00\01\01;\00\01\07 \023:\00\04\05\00\01\00\06\01\02\00\01\02\03\00\01\03\04\00\01\01\01\0A\03\10\00\00\00\00\00\00\035AB\00\01\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\01\00\00\01\01\00\01\01\00\01\01\00\011\08\00\03\02\1E1\00\00\00\00\1F1\01\00@\00\01\01\08\00\00#1\01\1C@\01\01\01 \00\01\07\00\08\00\01\011\01\05\00", !24, !38, !37, !28, !29, !35, !39, !32, !41, !42, !47, !"observe", !51, !"consume", !30, !31, !33}
!41 = distinct !DILexicalBlock(scope: !32, file: !1, line: 10, column: 3)
!42 = distinct !DISubprogram(name: "third", scope: !1, file: !1, line: 5, type: !43, scopeLine: 5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !45, keyInstructions: true)
!43 = !DISubroutineType(types: !44)
!44 = !{!8, !8}
!45 = !{!46}
!46 = !DILocalVariable(name: "size", arg: 1, scope: !42, file: !1, line: 5, type: !8)
!47 = !DISubprogram(name: "observe", scope: !48, file: !48, line: 10, type: !49, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!48 = !DIFile(filename: "./../../Inputs/observe.h", directory: ".", checksumkind: CSK_MD5, checksum: "3a908a97e94ea64192333d0ffc9f9245")
!49 = !DISubroutineType(types: !50)
!50 = !{null}
!51 = !DISubprogram(name: "consume", scope: !48, file: !48, line: 11, type: !52, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!52 = !DISubroutineType(types: !53)
!53 = !{null, !3}
!54 = !{!"\01\01\00\00\01\05\00\01\00\00\00\00\00 \00\01\00\05\00\00\01\05%\02\00\00\00\00\00\01\05*\02\00\00\01\02\00\01\05\1E\02\00\00\01\01\00\00\00\02\04\01\0A \02\01\01 \00\01\00\01\00 \00\01\03\00\00\01\00\00\01\00 \00\01\00\02\01\00 \00\01\00\01\07\01\03\00\01\00\00\00\00\01\00\01\00\00\00\00\00\01\00\00", !42, !46}
!55 = !DILocation(line: 0, scope: !24)
!56 = !DILocation(line: 0, scope: !24, isImplicitCode: true)
!57 = !DILocation(line: 12, column: 3, scope: !24)
!58 = !DILocation(line: 13, column: 3, scope: !24)
!59 = !DILocation(line: 14, column: 9, scope: !24, atomGroup: 10, atomRank: 1)
!60 = !{!61, !61, i64 0}
!61 = !{!"long", !21, i64 0}
!62 = !DILocation(line: 15, column: 11, scope: !24)
!63 = !DILocation(line: 15, column: 3, scope: !24)
!64 = !DILocation(line: 16, column: 11, scope: !24)
!65 = !DILocation(line: 16, column: 3, scope: !24)
!66 = !DILocation(line: 17, column: 1, scope: !24)
!67 = !DILocation(line: 17, column: 1, scope: !24, atomGroup: 11, atomRank: 1)
!68 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 19, type: !69, scopeLine: 19, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!69 = !DISubroutineType(types: !70)
!70 = !{!8}
!71 = !{!"\02\A0\98\99\88\0C\01\01\00\00\01\01\01\00\00\01\00\00\00\00\00\00\01\01\03\01\01\01", !72, !DIExpression(), !68, !73, !40, !54}
!72 = distinct !DILocalVariable(name: ".salvor", scope: !68, type: !36, flags: DIFlagArtificial)
!73 = !{!"\01\01\00\00\01\04\00\01\01\00\00\00\00@\00\01\00\04\01\13\16\02\00\00\00\00\00\04\01\13\12\02\00\00\00\00\00\01\13$\02\00\00\01\01\00\02\00\02\00\00\03\01\00 \00\01\00\02\00\01\00\01\01\01\00@\00\01\E2\FF\FF\FF\FF\FF\FF\FF\FF\01\02\01\01\01\01\01\1A \01\01\01@\00\01\00\00\01\00\00\00\00\00\00\00\00\00\01\00\00\01\01\00\01\00\00\00\00\00\01\00\00", !68, !72, !74, !"opaque", !24, !"run"}
!74 = !DISubprogram(name: "opaque", scope: !48, file: !48, line: 12, type: !75, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!75 = !DISubroutineType(types: !76)
!76 = !{!3, !3}
!77 = !DILocation(line: 19, column: 22, scope: !68)
!78 = !DILocation(line: 19, column: 18, scope: !68)
!79 = !DILocation(line: 19, column: 36, scope: !68, atomGroup: 1, atomRank: 1)
