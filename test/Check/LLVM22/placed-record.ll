; RUN: not salvor check %s --checks=wrong-value --pass=codegenprepare --variable=t -- -O2 | FileCheck %s
; CHECK: [wrong-value]
; CHECK: pass: codegenprepare, {{.*}}, stale)
; Once the pass is fixed, drop 'not' and FileCheck.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
declare ptr @luaT_gettmbyobj(ptr)
declare void @luaG_typeerror()
define void @luaV_finishset(ptr %0, i1 %1, i1 %2) !dbg !4 {
  %4 = alloca ptr, align 8
  %5 = alloca ptr, align 8
  %6 = alloca i32, align 4
  store ptr null, ptr %4, align 8
    #dbg_declare(ptr %4, !8, !DIExpression(), !14)
  br label %7, !dbg !15
7:
  br i1 %1, label %8, label %10
8:
  %9 = load ptr, ptr %4, align 8
  store ptr %9, ptr %0, align 8
  store i32 1, ptr %6, align 4
  br label %21
10:
  %11 = load ptr, ptr %4, align 8
  %12 = call ptr @luaT_gettmbyobj(ptr %11)
  store ptr %12, ptr %5, align 8
  br i1 %2, label %13, label %14
13:
  call void @luaG_typeerror()
  unreachable
14:
  %15 = load ptr, ptr %5, align 8
  store ptr %15, ptr %4, align 8
  %16 = load i8, ptr null, align 8
  %17 = zext i8 %16 to i32
  %18 = icmp eq i32 %17, 0
  %19 = xor i1 %18, true
  br i1 %19, label %21, label %20
20:
  store i32 0, ptr %6, align 4
  br label %21
21:
  %22 = load i32, ptr %6, align 4
  %cond = icmp eq i32 %22, 0
  br i1 %cond, label %7, label %23
23:
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !2, retainedTypes: !2, globals: !2, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "lvm.c", directory: "")
!2 = !{}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "luaV_finishset", scope: !5, file: !5, line: 330, type: !6, scopeLine: 331, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !2, keyInstructions: true)
!5 = !DIFile(filename: "lvm.c", directory: "")
!6 = distinct !DISubroutineType(types: !7)
!7 = !{null}
!8 = !DILocalVariable(name: "t", arg: 2, scope: !4, file: !5, line: 330, type: !9)
!9 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !10, size: 64)
!10 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !11)
!11 = !DIDerivedType(tag: DW_TAG_typedef, name: "TValue", file: !12, line: 67, baseType: !13)
!12 = !DIFile(filename: "lobject.h", directory: "")
!13 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "TValue", file: !12, line: 65, size: 128, elements: !2)
!14 = !DILocation(line: 330, column: 50, scope: !4)
!15 = !DILocation(line: 333, column: 8, scope: !16)
!16 = distinct !DILexicalBlock(scope: !4, file: !5, line: 333, column: 3)
