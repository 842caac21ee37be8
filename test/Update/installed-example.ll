; The example builds against an installed Salvor. Its hook gets a location on a
; split edge where neither the branch nor anything in its block has one.
; RUN: rm -rf %t && cmake --install %build --prefix %t/prefix
; RUN: %t/prefix/bin/salvor --print-plugin
; RUN: cmake -S %S/../../examples/pass -B %t/build -G Ninja \
; RUN:   -DCMAKE_C_COMPILER=%clang -DCMAKE_CXX_COMPILER=%clangxx \
; RUN:   -DCMAKE_PREFIX_PATH=%t/prefix
; RUN: cmake --build %t/build
; RUN: opt -S -load-pass-plugin=%t/build/libTraceEdges.so -passes=trace-edges %s \
; RUN:   | FileCheck %s
; RUN: not --crash %opt-without(setNewLocation) -passes=trace-edges %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=BROKEN

; CHECK: entry.done_crit_edge:
; CHECK-NEXT: call void @trace_edge(), !dbg [[EDGE:![0-9]+]]
; CHECK: then:
; CHECK-NEXT: call void @trace_edge(), !dbg [[THEN:![0-9]+]]
; CHECK-DAG: [[EDGE]] = !DILocation(line: 0,
; CHECK-DAG: [[THEN]] = !DILocation(line: 3,
; BROKEN: inlinable function call in a function with debug info must have a !dbg
define void @f(i1 %c) !dbg !3 {
entry:
  br i1 %c, label %then, label %done
then:
  br label %done, !dbg !DILocation(line: 3, scope: !3)
done:
  ret void
}

define void @trace_edge() !dbg !4 {
  ret void
}

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
!2 = !DIFile(filename: "f.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", file: !2, unit: !1, spFlags: DISPFlagDefinition)
!4 = distinct !DISubprogram(name: "trace_edge", file: !2, unit: !1, spFlags: DISPFlagDefinition)
