; debugify gives each instruction a line of its own. An instruction that stands
; for several must end on line 0, and each check fails if it keeps one's line.
; RUN: %opt -passes='debugify,function(salvor-merge-common)' %s > %t
; RUN: %opt-without(setMergedLocation) -passes='debugify,function(salvor-merge-common)' %s > %t.naive
; RUN: for kind in BINARY COMPARE CAST ADDRESS LOAD STORE HOIST SINK SOME SELECT; do \
; RUN:   FileCheck %s --check-prefix=$kind < %t || exit 1; \
; RUN:   not FileCheck %s --check-prefix=$kind < %t.naive 2> /dev/null || exit 1; done
; RUN: FileCheck %s --check-prefix=MOVED < %t
; RUN: %opt-without(setMovedLocation) -passes='debugify,function(salvor-merge-common)' %s \
; RUN:   | not FileCheck %s --check-prefix=MOVED

declare void @use(i32)

; BINARY: define i32 @binary
; BINARY: [[PHI:%.*]] = phi i32 [ %b, %right ], [ %a, %left ]
; BINARY-NEXT: %r = add nsw i32 [[PHI]], 1, !dbg [[AT:![0-9]+]]
; BINARY: [[AT]] = !DILocation(line: 0,
define i32 @binary(i1 %c, i32 %a, i32 %b) {
  br i1 %c, label %left, label %right
left:
  %x = add nuw nsw i32 %a, 1
  br label %join
right:
  %y = add nsw i32 %b, 1
  br label %join
join:
  %r = phi i32 [ %x, %left ], [ %y, %right ]
  ret i32 %r
}

; COMPARE: define i1 @compare
; COMPARE: %r = icmp slt i32 %a, %{{.*}}, !dbg [[AT:![0-9]+]]
; COMPARE: [[AT]] = !DILocation(line: 0,
define i1 @compare(i1 %c, i32 %a, i32 %b) {
  br i1 %c, label %left, label %right
left:
  %x = icmp slt i32 %a, 7
  br label %join
right:
  %y = icmp slt i32 %a, %b
  br label %join
join:
  %r = phi i1 [ %x, %left ], [ %y, %right ]
  ret i1 %r
}

; CAST: define i32 @cast
; CAST: %r = zext i8 %{{.*}} to i32, !dbg [[AT:![0-9]+]]
; CAST: [[AT]] = !DILocation(line: 0,
define i32 @cast(i1 %c, i8 %a, i8 %b) {
  br i1 %c, label %left, label %right
left:
  %x = zext nneg i8 %a to i32
  br label %join
right:
  %y = zext i8 %b to i32
  br label %join
join:
  %r = phi i32 [ %x, %left ], [ %y, %right ]
  ret i32 %r
}

; ADDRESS: define ptr @address
; ADDRESS: %r = getelementptr i32, ptr %p, i64 %{{.*}}, !dbg [[AT:![0-9]+]]
; ADDRESS: [[AT]] = !DILocation(line: 0,
define ptr @address(i1 %c, ptr %p, i64 %a, i64 %b) {
  br i1 %c, label %left, label %right
left:
  %x = getelementptr i32, ptr %p, i64 %a
  br label %join
right:
  %y = getelementptr inbounds i32, ptr %p, i64 %b
  br label %join
join:
  %r = phi ptr [ %x, %left ], [ %y, %right ]
  ret ptr %r
}

; LOAD: define i32 @load
; LOAD: %r = load i32, ptr %{{.*}}, align 4, !dbg [[AT:![0-9]+]]{{$}}
; LOAD: [[AT]] = !DILocation(line: 0,
define i32 @load(i1 %c, ptr %p, ptr %q) {
  br i1 %c, label %left, label %right
left:
  %x = load i32, ptr %p
  br label %join
right:
  %y = load i32, ptr %q, !range !{i32 0, i32 2}
  br label %join
join:
  %r = phi i32 [ %x, %left ], [ %y, %right ]
  ret i32 %r
}

; STORE: define void @store
; STORE: [[PHI:%.*]] = phi i32 [ 2, %right ], [ 1, %left ]
; STORE-NEXT: store i32 [[PHI]], ptr %p, align 4, !dbg [[AT:![0-9]+]]
; STORE: [[AT]] = !DILocation(line: 0,
define void @store(i1 %c, ptr %p) {
  br i1 %c, label %left, label %right
left:
  store i32 1, ptr %p
  br label %join
right:
  store i32 2, ptr %p
  br label %join
join:
  ret void
}

; HOIST: define void @hoist
; HOIST-NEXT: %x = mul i32 %a, 3
; HOIST: call void @use(i32 %x), !dbg [[AT:![0-9]+]]
; HOIST-NEXT: switch
; HOIST: [[AT]] = !DILocation(line: 0,
define void @hoist(i32 %a) {
  switch i32 %a, label %left [ i32 1, label %right
                               i32 2, label %right ]
left:
  %x = mul i32 %a, 3
  call void @use(i32 %x)
  ret void
right:
  %y = mul i32 %a, 3
  call void @use(i32 %y)
  unreachable
}

; SINK: define void @sink
; SINK: join:
; SINK-NEXT: [[PHI:%.*]] = phi i32 [ 2, %right ], [ 1, %left ]
; SINK-NEXT: call void @use(i32 [[PHI]]), !dbg [[AT:![0-9]+]]
; SINK: [[AT]] = !DILocation(line: 0,
define void @sink(i1 %c) {
  br i1 %c, label %left, label %right
left:
  call void @use(i32 1)
  br label %join
right:
  call void @use(i32 2)
  br label %join
join:
  ret void
}

; SOME: define void @some
; SOME: join.sink:
; SOME-NEXT: phi i32
; SOME-NEXT: store i32 %{{.*}}, ptr %p
; SOME-NEXT: br label %join, !dbg [[AT:![0-9]+]]
; SOME: [[AT]] = !DILocation(line: 0,
define void @some(i32 %a, ptr %p) {
  switch i32 %a, label %join [ i32 1, label %one
                               i32 2, label %other
                               i32 3, label %three ]
one:
  store i32 5, ptr %p
  br label %join
other:
  call void @use(i32 1)
  br label %join
three:
  store i32 9, ptr %p
  br label %join
join:
  ret void
}

; SELECT: define void @speculate
; SELECT: %stored = select i1 %c, i32 %a, i32 %b, !dbg [[AT:![0-9]+]]
; SELECT-NEXT: store i32 %stored, ptr %p, align 4, !dbg [[AT]]
; SELECT: [[AT]] = !DILocation(line: 0,
; MOVED: define void @speculate
; MOVED: %b = add i32 %a, 1{{$}}
; MOVED-NEXT: select
define void @speculate(i1 %c, i32 %a, ptr %p) {
  store i32 %a, ptr %p
  br i1 %c, label %join, label %arm
arm:
  %b = add i32 %a, 1
  store i32 %b, ptr %p
  br label %join
join:
  ret void
}
