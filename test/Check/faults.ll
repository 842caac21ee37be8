; Each careless pass is found and named, among passes that do no harm.
; RUN: %judge %s --passes=instsimplify,adce | FileCheck %s --check-prefix=CLEAN
; CLEAN: 0 findings.

; RUN: %exits(1) %faulty %s --passes=sccp,drop-lines,instsimplify | FileCheck %s --check-prefix=LINE
; LINE: 'add' stays in its block but loses its line [lost-location]
; LINE: 1 drop-lines 1 lost-location
; RUN: %faulty %s --passes=drop-lines --checks='wrong-*,code-change'
; RUN: %faulty %s --passes=drop-lines --pass=adce

; RUN: %exits(1) %faulty %s --passes=flatten-blocks | FileCheck %s --check-prefix=SCOPE
; SCOPE: no longer in its lexical blocks and inlined calls [wrong-scope]
; SCOPE: pass: flatten-blocks

; RUN: %exits(1) %faulty %s --passes=kill-records | FileCheck %s --check-prefix=KILL
; KILL: 'c' becomes unavailable, though its value is still there [lost-variable]
; KILL: remedy: keep a record of %c
; RUN: %faulty %s --passes=kill-records --synthesize=locations

; RUN: %exits(1) %faulty %s --passes=underflow | FileCheck %s --check-prefix=STACK
; STACK: takes more entries than the stack has [invalid-expression]

; RUN: %exits(1) %faulty %s --passes=dce,split-blindly | FileCheck %s --check-prefix=SPLIT
; SPLIT: 'next' is split into fragments across a shift or a carry [invalid-expression]
; SPLIT: pass: split-blindly

; RUN: %exits(1) %faulty %s --passes=add-call | FileCheck %s --check-prefix=CALL
; CALL: has no location, so inlining it would break the debug info [wrong-scope]
; CALL: pass: add-call

; The same from two files.
; RUN: %opt -passes=salvor-synthesize %s -o %t.before.ll
; DEFINE: %{after} = opt -S -load-pass-plugin=%build/test/check-faults.so %t.before.ll -o %t.after.ll
; DEFINE: %{compare} = %judge --before %t.before.ll --after %t.after.ll
; RUN: %{after} -passes='default<O0>' && %{compare}
; RUN: %{after} -passes=drop-lines && %exits(1) %{compare} | grep lost-location
; RUN: %{after} -passes=kill-records && %exits(1) %{compare} | grep lost-variable
; RUN: %{after} -passes=flatten-blocks && %exits(1) %{compare} | grep wrong-scope
; The verifier objects to this one, but the finding says more.
; RUN: sed 's/@use(i64 0), !dbg.*/@f(i64 0, i1 false)/' %t.before.ll > %t.after.ll
; RUN: %exits(1) %{compare} | grep 'call of @f has no location'
define void @f(i64 %n, i1 %c) {
entry:
  %next = add i64 %n, 1
  call void @use(i64 %n)
  br i1 %c, label %more, label %done
more:
  call void @use(i64 0)
  br label %done
done:
  ret void
}

declare void @use(i64)
