; The reduced test runs the guilty pass alone, is small, and passes under lit.
; RUN: rm -rf %t && mkdir %t && cd %t
; RUN: %exits(1) %faulty %s --passes=sccp,drop-lines,adce --synthesize=locations --reduce
; RUN: FileCheck %s --implicit-check-not=@other < lost-location-drop-lines.ll
; RUN: echo "import lit.formats; config.test_format = lit.formats.ShTest(); config.suffixes = ['.ll']" > lit.cfg
; RUN: lit-22 lost-location-drop-lines.ll
; CHECK: {{RUN}}: not salvor check {{.*}} --passes=drop-lines |
; CHECK: define
; CHECK-NEXT: = add
; CHECK-NEXT: ret
define i32 @f(i32 %n) {
  %a = add i32 %n, 1
  %b = call i32 @other(i32 %a)
  ret i32 %b
}

declare i32 @other(i32)
