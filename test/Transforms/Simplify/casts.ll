; RUN: %opt -passes='debugify,function(salvor-simplify)' %s > %t
; RUN: %opt-without(eraseInstructions) -passes='debugify,function(salvor-simplify)' %s > %t.naive
; RUN: for kind in DEAD POINTER WIDEN NARROW PHI TABLE; do \
; RUN:   FileCheck %s --check-prefix=$kind < %t || exit 1; \
; RUN:   not FileCheck %s --check-prefix=$kind < %t.naive 2> /dev/null || exit 1; done
; RUN: FileCheck %s < %t
target datalayout = "e-p:64:64-n8:16:32:64"

; DEAD-LABEL: @dead(
; DEAD-NEXT: #dbg_value(i64 %x, {{.*}}, !DIExpression(DW_OP_stack_value)
; DEAD-NEXT: #dbg_value(i64 %x, {{.*}}, DW_OP_constu, 32, DW_OP_shr, DW_OP_stack_value)
; DEAD-NEXT: #dbg_value(i64 %x, {{.*}}, DW_OP_constu, 32, DW_OP_shr, DW_OP_stack_value)
; DEAD-NEXT: #dbg_value(i8 %y, {{.*}}, DW_OP_LLVM_extract_bits_sext, 0, 8, DW_OP_stack_value)
; DEAD-NEXT: #dbg_value(i8 %y, {{.*}}, DW_OP_constu, 255, DW_OP_and, DW_OP_stack_value)
; DEAD-NEXT: ret void
define void @dead(i64 %x, i8 %y) {
  %low = trunc i64 %x to i32
  %shifted = lshr i64 %x, 32
  %high = trunc i64 %shifted to i32
  %signed = sext i8 %y to i32
  %unsigned = zext i8 %y to i32
  ret void
}

; POINTER-LABEL: @pointer(
; POINTER-NEXT: #dbg_value(ptr %p, {{.*}}, !DIExpression(),
; POINTER-NEXT: #dbg_value(ptr %p, {{.*}}, !DIExpression(DW_OP_plus_uconst, 12, DW_OP_stack_value),
define void @pointer(ptr %p) {
  %number = ptrtoint ptr %p to i64
  %field = getelementptr i32, ptr %p, i64 3
  ret void
}

; WIDEN-LABEL: @widen(
; WIDEN-NEXT: #dbg_value(i32 %x,
; WIDEN-NEXT: #dbg_value(i32 %y,
; WIDEN-NEXT: %product = mul i32 %x, %y
; WIDEN-NEXT: #dbg_value(!DIArgList(i32 %x, i32 %y), {{.*}}DW_OP_mul
; WIDEN-NEXT: [[R:%.*]] = and i32 %product, 255
; WIDEN-NEXT: #dbg_value(i32 [[R]],
define i32 @widen(i32 %x, i32 %y) {
  %a = trunc i32 %x to i8
  %b = trunc i32 %y to i8
  %product = mul nsw i8 %a, %b
  %r = zext i8 %product to i32
  ret i32 %r
}

; The variable keeps the carry that the code no longer computes.
; NARROW-LABEL: @narrow(
; NARROW: %sum = add i8 %x, %y
; NARROW-NEXT: #dbg_value(!DIArgList(i8 %x, i8 %y), {{.*}}DW_OP_constu, 255, DW_OP_and, DW_OP_plus,
; NARROW-NEXT: #dbg_value(i8 %sum,
; NARROW-NEXT: ret i8 %sum
define i8 @narrow(i8 %x, i8 %y) {
  %a = zext i8 %x to i32
  %b = zext i8 %y to i32
  %sum = add nuw i32 %a, %b
  %r = trunc i32 %sum to i8
  ret i8 %r
}

; PHI-LABEL: @phi(
; PHI: %wide = phi i8 [ 7, %entry ], [ %byte, %read ]
; PHI-NEXT: #dbg_value(i8 %wide, {{.*}}, DW_OP_constu, 255, DW_OP_and, DW_OP_stack_value)
define i8 @phi(i1 %c, ptr %p) {
entry:
  br i1 %c, label %read, label %join
read:
  %byte = load i8, ptr %p
  %extended = zext i8 %byte to i32
  br label %join
join:
  %wide = phi i32 [ 7, %entry ], [ %extended, %read ]
  %r = trunc i32 %wide to i8
  ret i8 %r
}

@squares = constant [4 x i8] [i8 0, i8 1, i8 4, i8 9]

; TABLE-LABEL: @table(
; TABLE: #dbg_value(!DIArgList(ptr @squares, i64 %i), {{.*}}, DW_OP_deref_size, 1,
define void @table(i64 %i) {
  %p = getelementptr inbounds i8, ptr @squares, i64 %i
  %square = load i8, ptr %p
  ret void
}

; CHECK-LABEL: @inexact(
; CHECK-COUNT-5: #dbg_value(i1 poison,
; CHECK-NEXT: ret void
define void @inexact(<2 x i32> %v, i128 %wide, float %f, ptr %p) {
  %vector = trunc <2 x i32> %v to <2 x i16>
  %carry = add i128 %wide, 1
  %rounded = fptosi float %f to i32
  %negated = fneg float %f
  %changes = load i32, ptr %p
  ret void
}

; CHECK-LABEL: @high_bits_matter(
; CHECK: lshr i32 %x, 4
define i8 @high_bits_matter(i32 %x) {
  %shifted = lshr i32 %x, 4
  %r = trunc i32 %shifted to i8
  ret i8 %r
}

; CHECK-LABEL: @extensions(
; CHECK: = zext i8 %x to i64
; CHECK-NOT: sext
; CHECK: ret i64
define i64 @extensions(i8 %x) {
  %a = zext i8 %x to i32
  %b = sext i32 %a to i64
  ret i64 %b
}
