; RUN: %opt -passes=salvor-synthesize %s | FileCheck %s
; RUN: %opt -passes='salvor-synthesize<locations>' %s | FileCheck %s --check-prefix=LINES --implicit-check-not=dbg_value
; A module that has debug info is left alone.
; RUN: %opt -passes=salvor-synthesize %s -o %t.once && %opt -passes=salvor-synthesize,salvor-synthesize %s | diff - %t.once
; RUN: llc -filetype=obj %t.once -o - | llvm-dwarfdump --verify -
; CHECK-LABEL: define i32 @f
; CHECK: #dbg_value(i32 %n, [[N:![0-9]+]]
; CHECK: %p = phi
; CHECK-NEXT: %q = phi
; CHECK-DAG: #dbg_value(i32 %p,
; CHECK-DAG: #dbg_value(i32 %q,
; CHECK: musttail call
; CHECK-NEXT: ret
; CHECK-DAG: [[N]] = !DILocalVariable(name: "n", arg: 1
; CHECK-DAG: !DILexicalBlock(
; CHECK-DAG: inlinedAt:
; LINES: add i32 %n, 1, !dbg
define i32 @f(i32 %n) {
entry:
  %0 = add i32 %n, 1
  %c = icmp eq i32 %0, 5
  br i1 %c, label %then, label %join
then:
  br label %join
dead:
  %unused = call i32 @f(i32 0)
  br label %join
join:
  %p = phi i32 [ 1, %entry ], [ 2, %then ], [ 3, %dead ]
  %q = phi i32 [ 4, %entry ], [ 5, %then ], [ 6, %dead ]
  %r = musttail call i32 @f(i32 %p)
  ret i32 %r
}
