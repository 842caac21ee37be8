; Records must follow cloned values, and must not make phis. The debug info is
; synthetic, and its lines are those of this file.
; DEFINE: %{passes} = %s --passes=salvor-thread-jumps
; RUN: %judge %{passes}
; RUN: %exits(1) %careless(rewriteClonedRecords) --passes='salvor-synthesize,function(instsimplify,salvor-thread-jumps)' %s \
; RUN:   | FileCheck %s --check-prefix=VALUE
; RUN: %exits(1) %careless(rewriteClonedRecords-phis) --passes=instsimplify,salvor-thread-jumps %s \
; RUN:   | FileCheck %s --check-prefix=CODE
; CODE: [code-change]
; CODE: pass: salvor-thread-jumps, in function f
; CODE: without debug info:
; CODE-NOT: phi
; CODE: with debug info:
; CODE-NEXT: = phi i32
define void @f(i1 %c, i32 %n) {
entry:
  br i1 %c, label %known, label %unknown
known:
  call void @other()
  br label %test
unknown:
  %v = call i32 @get()
  br label %test
test:
  %p = phi i32 [ 7, %known ], [ %v, %unknown ]
  %small = icmp slt i32 %p, 10
  br i1 %small, label %yes, label %no
yes:
  %copy = add i32 %p, 0
  ; VALUE: threaded-values.ll:[[@LINE+3]]:1: warning: 'copy' {{.*}}, but is 7 [wrong-value]
  ; VALUE-NEXT: call void @big()
  ; VALUE: pass: salvor-thread-jumps
  call void @big()
  ret void
no:
  ret void
}

declare void @other()
declare void @big()
declare i32 @get()
