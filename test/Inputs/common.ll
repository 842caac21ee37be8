@g = global i32 0
declare void @use(i32)
declare void @left()
declare void @right()
declare void @big() noduplicate
declare i32 @get()
declare void @cold(i32) cold

; Numbered as opt prints them: !3 is the function, !7 is x, !9 is y, and !10 is
; the first location.
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !4, unit: !0, spFlags: DISPFlagDefinition, retainedNodes: !6, keyInstructions: true)
!4 = !DISubroutineType(types: !5)
!5 = !{}
!6 = !{!7, !9}
!7 = !DILocalVariable(name: "x", scope: !3, type: !8)
!8 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!9 = !DILocalVariable(name: "y", scope: !3, type: !8)
!10 = !DILocation(line: 1, scope: !3)
