; Nothing here may be merged.
; RUN: opt -S %s > %t
; RUN: %opt -passes=salvor-merge-common %s | diff %t -

declare void @effect()
declare void @other()
declare void @together() convergent

define i32 @load_before_store(i1 %c, ptr %p, ptr %q) {
  br i1 %c, label %left, label %right
left:
  %x = load i32, ptr %p
  store i32 0, ptr %q
  br label %join
right:
  %y = load i32, ptr %q
  br label %join
join:
  %r = phi i32 [ %x, %left ], [ %y, %right ]
  ret i32 %r
}

define i32 @division_after_call(i1 %c, i32 %a) {
  br i1 %c, label %left, label %right
left:
  call void @effect()
  %x = udiv i32 1, %a
  ret i32 %x
right:
  %y = udiv i32 1, %a
  ret i32 %y
}

define void @special_calls(i1 %c) {
  br i1 %c, label %left, label %right
left:
  call void @together()
  call void @effect() nomerge
  br label %join
right:
  call void @together()
  call void @effect() nomerge
  br label %join
join:
  ret void
}

define void @different_callees(i1 %c) {
  br i1 %c, label %left, label %right
left:
  call void @effect()
  br label %join
right:
  call void @other()
  br label %join
join:
  ret void
}

define void @store_that_is_read(i1 %c, ptr %p, ptr %q) {
  br i1 %c, label %left, label %right
left:
  store i32 1, ptr %p
  %x = load volatile i32, ptr %q
  br label %join
right:
  store i32 2, ptr %p
  br label %join
join:
  ret void
}

; Another thread may own the memory, or it may be read-only.
define i32 @store_after_load(i1 %c, ptr %p) {
  %old = load i32, ptr %p
  br i1 %c, label %arm, label %join
arm:
  store i32 2, ptr %p
  br label %join
join:
  ret i32 %old
}

define void @store_after_call(i1 %c, ptr %p) {
  store i32 1, ptr %p
  call void @effect()
  br i1 %c, label %arm, label %join
arm:
  store i32 2, ptr %p
  br label %join
join:
  ret void
}

define i32 @two_phis(i1 %c, i32 %a, i32 %b) {
  br i1 %c, label %left, label %right
left:
  %x = sub i32 %a, 1
  br label %join
right:
  %y = sub i32 2, %b
  br label %join
join:
  %r = phi i32 [ %x, %left ], [ %y, %right ]
  ret i32 %r
}
