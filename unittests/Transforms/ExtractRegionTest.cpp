//===- ExtractRegionTest.cpp - Blocks into a function ---------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Transforms/ExtractRegion.h"
#include "Transforms/RandomProgram.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Verifier.h"
#include "gtest/gtest.h"
#include <random>

using namespace llvm;
using namespace salvor;
using namespace salvor::test;

namespace {

/// Disjoint runs of blocks in reverse post-order that can be extracted.
SmallVector<CodeRegion> randomRegions(Function &F, unsigned Seed) {
  std::mt19937 Random(Seed);
  auto Order = to_vector(ReversePostOrderTraversal(&F));
  SmallVector<CodeRegion> Regions;
  for (ArrayRef<BasicBlock *> Rest = Order; !Rest.empty();) {
    ArrayRef<BasicBlock *> Region = Rest.take_front(1 + Random() % 6);
    bool IsTaken = !whyNotExtractable(Region);
    if (IsTaken)
      Regions.emplace_back(Region);
    Rest = Rest.drop_front(IsTaken ? Region.size() : 1);
  }
  return Regions;
}

TEST(ExtractRegion, RandomRegionsShowNoWrongValueInEitherFrame) {
  unsigned WithExits = 0, WithOutputs = 0, Compared = 0;
  for (unsigned Seed = 0; Seed < 500 && !HasFailure(); ++Seed) {
    SCOPED_TRACE(Seed);
    LLVMContext Context;
    auto After = randomProgram(Seed, Context);
    auto Regions = randomRegions(*After->getFunction("f"), Seed);
    for (Function *New : cantFail(extractRegions(Regions))) {
      WithExits += !New->getReturnType()->isVoidTy();
      WithOutputs += any_of(
          New->args(), [](Argument &A) { return A.getType()->isPointerTy(); });
    }
    Compared += expectSameBehaviour(*randomProgram(Seed, Context), *After);
  }
  EXPECT_GT(WithExits, 300U);
  EXPECT_GT(WithOutputs, 300U);
  EXPECT_GT(Compared, 50000U);
}

constexpr const char *Throwing = R"(
  declare i32 @personality(...)
  define i32 @f(i1 %c) personality ptr @personality {
  entry:
    %slot = alloca i32
    br label %try
  try:
    call void @llvm.lifetime.start(ptr %slot)
    %v = invoke i32 @get() to label %done unwind label %pad
  pad:
    %caught = landingpad { ptr, i32 } cleanup
    resume { ptr, i32 } %caught
  done:
    call void @llvm.lifetime.end(ptr %slot)
    ret i32 %v
  })";

TEST(ExtractRegion, TakesAnInvokeWithItsLandingPad) {
  LLVMContext Context;
  auto M = parse(Throwing, Context);
  Function *New = cantFail(extractRegion({block(*M, "try"), block(*M, "pad")}));
  EXPECT_FALSE(verifyModule(*M, &errs()));
  EXPECT_EQ(block(*M, "done")->size(), 1U);
  EXPECT_EQ(New->arg_size(), 1U);
  EXPECT_EQ(New->getName(), "f.extracted.1");
}

TEST(ExtractRegion, RefusesWithAReasonAndChangesNothing) {
  LLVMContext Context;
  auto M = parse(Throwing, Context);
  auto Why = [&](ArrayRef<BasicBlock *> Region) {
    return toString(extractRegion(Region).takeError());
  };
  BasicBlock *Try = block(*M, "try"), *Pad = block(*M, "pad"),
             *Done = block(*M, "done");
  std::string Prefix = "cannot extract the region: ";
  unsigned Size = M->getInstructionCount();
  EXPECT_EQ(Why({}), Prefix + "it is empty");
  EXPECT_EQ(Why(Try), Prefix + "it unwinds to a landing pad outside");
  EXPECT_EQ(Why(Pad), Prefix + "it starts with a landing pad");
  EXPECT_EQ(Why({Done, Try}), Prefix + "it has a second entry");
  EXPECT_EQ(Why({Try, Pad, Pad}), Prefix + "a block is listed twice");
  EXPECT_EQ(Why(block(*M, "entry")),
            Prefix + "an instruction depends on its frame");
  EXPECT_EQ(M->getInstructionCount(), Size);
}

} // namespace
