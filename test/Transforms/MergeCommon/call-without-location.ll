; The line of one call does not survive being hoisted with a call that has none,
; and the call can still be inlined.
; RUN: %opt -passes=salvor-merge-common %s | FileCheck %s
; RUN: %opt -passes='function(salvor-merge-common),cgscc(inline)' %s -disable-output
; RUN: %opt-without(setMergedLocation) -passes=salvor-merge-common %s | not FileCheck %s

; CHECK: call void @hook(), !dbg [[AT:![0-9]+]]
; CHECK-NEXT: br i1
; CHECK: [[AT]] = !DILocation(line: 0,
define void @f(i1 %c) !dbg !3 {
  br i1 %c, label %left, label %right
left:
  call void @hook(), !dbg !DILocation(line: 3, scope: !3)
  ret void
right:
  call void @hook()
  ret void
}

define void @hook() {
  ret void
}

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
!2 = !DIFile(filename: "f.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", file: !2, unit: !1, spFlags: DISPFlagDefinition)
