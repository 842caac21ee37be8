; The branch for a select and a jump needs a location, but not one of theirs.
; DEFINE: %{passes} = %s --passes=salvor-thread-jumps --synthesize=locations
; RUN: %judge %{passes}
; RUN: %exits(1) %careless(setMergedLocation-none) %{passes} | FileCheck %s --check-prefix=NONE
; RUN: %exits(1) %careless(setMergedLocation) %{passes} | FileCheck %s --check-prefix=ONE
; NONE: the new 'br' has no location{{.*}}[lost-location]
; NONE: remedy: give it their merged location
; ONE: the new branch keeps line {{.*}}[wrong-location]
define void @f(i1 %c, i1 noundef %d, i32 %n) {
entry:
  br i1 %c, label %choose, label %test
choose:
  %s = select i1 %d, i32 -1, i32 %n
  br label %test
test:
  %p = phi i32 [ %s, %choose ], [ %n, %entry ]
  %negative = icmp slt i32 %p, 0
  br i1 %negative, label %yes, label %no
yes:
  call void @big()
  ret void
no:
  ret void
}

declare void @big()
