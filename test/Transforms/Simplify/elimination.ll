; RUN: %opt -passes=salvor-simplify %s | FileCheck %s

declare void @use(...)
declare i32 @peek(ptr) memory(read) nounwind willreturn

; CHECK-LABEL: @arithmetic(
; CHECK-NEXT: %x = add i32 %a, %b
; CHECK-NEXT: %less = icmp slt i32 %a, %b
; CHECK-NEXT: @use(i32 %x, i32 %x, i1 %less, i1 %less, i32 %a)
define void @arithmetic(i32 %a, i32 %b) {
  %x = add nsw i32 %a, %b
  %y = add i32 %b, %a
  %less = icmp slt i32 %a, %b
  %more = icmp sgt i32 %b, %a
  %same = or i32 %a, 0
  call void (...) @use(i32 %x, i32 %y, i1 %less, i1 %more, i32 %same)
  ret void
}

; CHECK-LABEL: @memory(
; CHECK-NEXT: %first = load
; CHECK-NEXT: %read = call i32 @peek
; CHECK-NEXT: store i32 5, ptr %q
; CHECK-NEXT: %third = load
; CHECK-NEXT: %changed = call i32 @peek
; CHECK-NEXT: @use(i32 %first, i32 %first, i32 %third, i32 5, i32 %read, i32 %read, i32 %changed)
define void @memory(ptr %p, ptr %q) {
  %first = load i32, ptr %p
  %read = call i32 @peek(ptr %p)
  store i32 %first, ptr %p
  %second = load i32, ptr %p
  %again = call i32 @peek(ptr %p)
  store i32 5, ptr %q
  %third = load i32, ptr %p
  %stored = load i32, ptr %q
  %changed = call i32 @peek(ptr %p)
  call void (...) @use(i32 %first, i32 %second, i32 %third, i32 %stored, i32 %read, i32 %again, i32 %changed)
  ret void
}

; CHECK-LABEL: @branches(
; CHECK: left:
; CHECK-NEXT: %x = mul
; CHECK-NEXT: @use(i1 true, i32 %x)
; CHECK: right:
; CHECK-NEXT: %y = mul
; CHECK-NEXT: @use(i1 false, i32 %y)
; CHECK: join:
; CHECK-NEXT: %after = load
; CHECK-NEXT: @use(i1 %c, i32 %after)
define void @branches(i1 %c, ptr %p) {
  %a = load i32, ptr %p
  br i1 %c, label %left, label %right
left:
  %x = mul i32 %a, %a
  call void (...) @use(i1 %c, i32 %x)
  br label %join
right:
  %b = load i32, ptr %p
  %y = mul i32 %a, %b
  call void (...) @use(i1 %c, i32 %y)
  br label %join
join:
  %after = load i32, ptr %p
  call void (...) @use(i1 %c, i32 %after)
  ret void
}

; CHECK-LABEL: @dead_cycle(
; CHECK: loop:
; CHECK-NEXT: %more = load volatile
; CHECK-NEXT: br i1
define void @dead_cycle(ptr %p) {
entry:
  br label %loop
loop:
  %count = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %count, 1
  %more = load volatile i1, ptr %p
  br i1 %more, label %loop, label %done
done:
  ret void
}
