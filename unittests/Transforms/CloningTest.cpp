//===- CloningTest.cpp - Values after cloning -----------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Update/Cloning.h"
#include "Transforms/RandomProgram.h"
#include "salvor/Transforms/ThreadJumps.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Passes/PassBuilder.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace salvor;
using namespace salvor::test;

namespace {

/// The operands of the records in \p Block, by name.
std::vector<std::string> operandsIn(BasicBlock *Block) {
  std::vector<std::string> Names;
  for (Instruction &I : *Block)
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
      for (Value *Operand : Record.location_ops())
        Names.push_back(Record.isKillLocation() ? "killed"
                                                : Operand->getName().str());
  return Names;
}

using Names = std::vector<std::string>;

TEST(Cloning, RecordsOnEitherSideOfACopyInOneBlock) {
  LLVMContext Context;
  auto M = parse(R"(
    define void @f() !dbg !3 {
    entry:
      %original = call i32 @get()
      br label %next
    next:
        #dbg_value(i32 %original, !20, !DIExpression(), !10)
      %first = call i32 @get()
        #dbg_value(i32 %original, !21, !DIExpression(), !10)
      %second = call i32 @get()
        #dbg_value(i32 %original, !22, !DIExpression(), !10)
      call void @observe(i32 %original)
      ret void
    })",
                 Context);
  BasicBlock *Next = block(*M, "next");
  Instruction &Original = block(*M, "entry")->front();
  Instruction &Second = *Next->front().getNextNode();
  Cloner Clones(*Next->getParent());
  Clones.addCopy(Original, Second);
  Clones.addCopy(Original, Next->front());
  Clones.rewriteUses();
  EXPECT_EQ(operandsIn(Next), (Names{"original", "first", "second"}));
  EXPECT_EQ(Second.getNextNode()->getOperand(0), &Second);
}

constexpr const char *Diamond = R"(
  define void @f(i1 %c) !dbg !3 {
  entry:
    br i1 %c, label %left, label %right
  left:
    br label %middle
  right:
    br label %middle
  middle:
    %v = call i32 @get()
    br label %join
  join:
      #dbg_value(i32 %v, !20, !DIExpression(), !10)
    call void @observe(i32 0)
      #dbg_value(i32 %v, !21, !DIExpression(), !10)
    ret void
  })";

TEST(Cloning, RecordMovesOntoEachPathButNotPastACall) {
  LLVMContext Context;
  auto M = parse(Diamond, Context);
  BasicBlock &Copy = Cloner(*M->getFunction("f"))
                         .cloneBlock(*block(*M, "middle"), block(*M, "left"));
  EXPECT_EQ(operandsIn(&Copy), Names{Copy.front().getName().str()});
  EXPECT_EQ(operandsIn(block(*M, "middle")), Names{"v"});
  EXPECT_EQ(operandsIn(block(*M, "join")), Names{"killed"});
  EXPECT_TRUE(block(*M, "join")->phis().empty());
}

bool threadJumps(Module &M) {
  FunctionAnalysisManager Analyses;
  ModuleAnalysisManager Modules;
  PassBuilder().registerFunctionAnalyses(Analyses);
  Analyses.registerPass(
      [&] { return ModuleAnalysisManagerFunctionProxy(Modules); });
  return !ThreadJumpsPass()
              .run(*M.getFunction("f"), Analyses)
              .areAllPreserved();
}

std::string codeOf(Module &M) {
  StripDebugInfo(M);
  std::string Text;
  raw_string_ostream(Text) << *M.getFunction("f");
  return Text;
}

TEST(Cloning, ThreadingRandomProgramsShowsNoWrongValue) {
  unsigned Changed = 0, Compared = 0;
  for (unsigned Seed = 0; Seed < 600 && !HasFailure(); ++Seed) {
    SCOPED_TRACE(Seed);
    LLVMContext Context;
    auto Before = randomProgram(Seed, Context);
    auto After = randomProgram(Seed, Context);
    auto Stripped = randomProgram(Seed, Context);
    Changed += threadJumps(*After);
    Compared += expectSameBehaviour(*Before, *After);
    StripDebugInfo(*Stripped);
    threadJumps(*Stripped);
    EXPECT_EQ(codeOf(*After), codeOf(*Stripped));
  }
  EXPECT_GT(Changed, 500U);
  EXPECT_GT(Compared, 50000U);
}

TEST(Cloning, AnyBlockOfARandomProgram) {
  unsigned Cloned = 0;
  for (unsigned Seed = 0; Seed < 400 && !HasFailure(); ++Seed) {
    SCOPED_TRACE(Seed);
    LLVMContext Context;
    auto After = randomProgram(Seed, Context);
    Function &F = *After->getFunction("f");
    {
      Cloner Clones(F);
      for (BasicBlock *Block : to_vector(make_pointer_range(F)))
        if (!pred_empty(Block) && !Block->getUniquePredecessor() &&
            ++Cloned % 2)
          Clones.cloneBlock(*Block, *pred_begin(Block));
    }
    expectSameBehaviour(*randomProgram(Seed, Context), *After);
  }
  EXPECT_GT(Cloned, 600U);
}

} // namespace
