//===- RecordsTest.cpp - Split values, addresses and moves ----------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Update/Motion.h"
#include "salvor/Update/Salvage.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueSymbolTable.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace salvor;

namespace {

using Lines = std::vector<std::string>;

/// On a 32-bit target, !32, !64 and !128 are variables of those sizes.
class RecordsTest : public testing::Test {
protected:
  void parse(const std::string &Body, const std::string &Endian = "e") {
    SMDiagnostic Error;
    M = parseAssemblyString("target datalayout = \"" + Endian + R"(-p:32:32"
define void @f(i64 %wide, i32 %lo, i32 %hi, ptr %p, i1 %c) !dbg !3 {
)" + Body + R"(
  ret void
}
!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
!2 = !DIFile(filename: "f.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", unit: !1, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 1, scope: !3)
!5 = distinct !DIAssignID()
!32 = !DILocalVariable(name: "a", scope: !3, type: !DIBasicType(size: 32))
!64 = !DILocalVariable(name: "b", scope: !3, type: !DIBasicType(size: 64))
!128 = !DILocalVariable(name: "c", scope: !3, type: !DIBasicType(size: 128))
)",
                            Error, Context);
    ASSERT_TRUE(M) << Error.getMessage().str();
  }

  Function &function() { return *M->getFunction("f"); }
  template <typename T = Value> T *named(StringRef Name) {
    return cast<T>(function().getValueSymbolTable()->lookup(Name));
  }
  void split() { splitRecords(*named("wide"), {named("lo"), named("hi")}); }

  /// The operands and expressions of all records, abbreviated.
  Lines records() {
    EXPECT_FALSE(verifyModule(*M, &errs()));
    Regex Noise("DW_OP_(LLVM_)?|!DIExpression|!DIArgList|, ![0-9]+|#dbg_");
    Lines Result;
    for (Instruction &I : instructions(function()))
      for (DbgRecord &Record : I.getDbgRecordRange()) {
        std::string &Text = Result.emplace_back();
        raw_string_ostream(Text) << Record;
        while (Noise.match(Text))
          Text = Noise.sub("", Text);
      }
    return Result;
  }

  LLVMContext Context;
  std::unique_ptr<Module> M;
};

TEST_F(RecordsTest, ASplitValueBecomesFragments) {
  parse("#dbg_value(i64 %wide, !64, !DIExpression(), !4)");
  split();
  EXPECT_EQ(records(), Lines({"value(i32 %lo, (fragment, 0, 32))",
                              "value(i32 %hi, (fragment, 32, 32))"}));
}

TEST_F(RecordsTest, TheHighPartComesFirstOnABigEndianTarget) {
  parse("#dbg_value(i64 %wide, !64, !DIExpression(), !4)", "E");
  split();
  EXPECT_EQ(records(), Lines({"value(i32 %lo, (fragment, 32, 32))",
                              "value(i32 %hi, (fragment, 0, 32))"}));
}

TEST_F(RecordsTest, AFragmentIsSplitWithinItself) {
  parse("#dbg_value(i64 %wide, !128, "
        "!DIExpression(DW_OP_LLVM_fragment, 64, 64), !4)");
  split();
  EXPECT_EQ(records(), Lines({"value(i32 %lo, (fragment, 64, 32))",
                              "value(i32 %hi, (fragment, 96, 32))"}));
}

TEST_F(RecordsTest, FragmentsNarrowerThanTheValueEachFindTheirRegister) {
  std::string Cut = "DW_OP_LLVM_convert, 64, DW_ATE_unsigned, "
                    "DW_OP_LLVM_convert, 32, DW_ATE_unsigned, "
                    "DW_OP_stack_value, DW_OP_LLVM_fragment, ";
  parse("#dbg_value(i64 %wide, !64, !DIExpression(" + Cut + "0, 32), !4)\n" +
        "#dbg_value(i64 %wide, !64, !DIExpression(DW_OP_constu, 32, "
        "DW_OP_shr, " +
        Cut + "32, 32), !4)");
  split();
  EXPECT_EQ(records(), Lines({"value(i32 %lo, (fragment, 0, 32))",
                              "value(i32 %hi, (fragment, 32, 32))"}));
}

TEST_F(RecordsTest, ACarryReadsBothParts) {
  parse("#dbg_value(i64 %wide, !64, "
        "!DIExpression(DW_OP_plus_uconst, 1, DW_OP_stack_value), !4)");
  split();
  Lines Found = records();
  ASSERT_EQ(Found.size(), 2U);
  EXPECT_EQ(Found[0],
            "value(i32 %lo, (plus_uconst, 1, stack_value, fragment, 0, 32))");
  EXPECT_TRUE(StringRef(Found[1]).contains("%lo") &&
              StringRef(Found[1]).contains("%hi"));
}

TEST_F(RecordsTest, AWideDivisionIsRefused) {
  parse("#dbg_value(i64 %wide, !64, "
        "!DIExpression(DW_OP_constu, 3, DW_OP_div, DW_OP_stack_value), !4)");
  split();
  EXPECT_EQ(records(), Lines({"value(i1 poison, ())"}));
}

TEST_F(RecordsTest, AnAddressStaysAnAddress) {
  parse(R"(%q = getelementptr i8, ptr %p, i32 8
    #dbg_declare(ptr %q, !64, !DIExpression(), !4)
    #dbg_value(ptr %q, !128, !DIExpression(DW_OP_deref), !4)
    #dbg_assign(i32 %lo, !32, !DIExpression(), !5, ptr %q, !DIExpression(), !4))");
  eraseInstructions(named<Instruction>("q"));
  EXPECT_EQ(records(),
            Lines({"declare(ptr %p, (plus_uconst, 8))",
                   "value(ptr %p, (plus_uconst, 8, deref))",
                   "assign(i32 %lo, (), ptr %p, (plus_uconst, 8))"}));
}

TEST_F(RecordsTest, AnAddressOfTwoValuesIsKilled) {
  parse(R"(%q = getelementptr i8, ptr %p, i32 %hi
    #dbg_declare(ptr %q, !64, !DIExpression(), !4)
    #dbg_assign(i32 %lo, !32, !DIExpression(), !5, ptr %q, !DIExpression(), !4))");
  eraseInstructions(named<Instruction>("q"));
  EXPECT_EQ(records(), Lines({"declare(ptr poison, ())",
                              "assign(i32 %lo, (), ptr poison, ())"}));
}

TEST_F(RecordsTest, SinkingSalvagesOnlyTheRecordsThatItPasses) {
  parse(R"(%x = add i32 %lo, 2
    #dbg_value(i32 %x, !32, !DIExpression(), !4)
    br label %next
  next:
    %y = add i32 %hi, 1
    %z = add i32 %y, 1
    #dbg_value(i32 %x, !32, !DIExpression(), !4))");
  moveInstruction(*named<Instruction>("x"),
                  named<Instruction>("z")->getIterator(),
                  DominatorTree(function()));
  EXPECT_EQ(records(), Lines({"value(i32 %lo, (plus_uconst, 2, stack_value))",
                              "value(i32 %x, ())"}));
}

TEST_F(RecordsTest, APhiIsKilledIfAnArmCouldFailOrRepeat) {
  parse(R"(br i1 %c, label %divide, label %loop
  divide:
    %q = udiv i32 %lo, %hi
    br label %loop
  loop:
    %x = phi i32 [ 0, %0 ], [ %q, %divide ], [ %next, %loop ]
    #dbg_value(i32 %x, !32, !DIExpression(), !4)
    %next = add i32 %x, 1
    br i1 %c, label %loop, label %fork
  fork:
    br i1 %c, label %arm, label %join
  arm:
    %r = urem i32 %lo, %hi
    br label %join
  join:
    %y = phi i32 [ 0, %fork ], [ %r, %arm ]
    #dbg_value(i32 %y, !32, !DIExpression(), !4))");
  DominatorTree Dominators(function());
  eraseInstructions({named<Instruction>("x"), named<Instruction>("next"),
                     named<Instruction>("y")},
                    &Dominators);
  EXPECT_EQ(records(), Lines(2, "value(i1 poison, ())"));
}

} // namespace
