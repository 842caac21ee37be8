//===- Changes.cpp - Counting what a pass did -----------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A release build of LLVM keeps no statistics, and two passes would not count
// alike. So each counter looks only at the IR before and after.
//
//===----------------------------------------------------------------------===//

#include "Meter.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ValueHandle.h"

using namespace llvm;

namespace salvor::meter {

using Runner = function_ref<void()>;

static void forEachInstruction(Module &M,
                               function_ref<void(Instruction &)> Visit) {
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      Visit(I);
}

static void increment(json::Object &Counts, StringRef Kind) {
  Counts[Kind] = Counts.getInteger(Kind).value_or(0) + 1;
}

/// How many fewer instructions there are.
static json::Object countEliminated(Module &M, Runner Run) {
  int64_t Before = M.getInstructionCount();
  Run();
  return json::Object{{"eliminated", Before - M.getInstructionCount()}};
}

/// The casts of casts, and the truncations of arithmetic, that are gone.
static json::Object countNarrowed(Module &M, Runner Run) {
  std::vector<std::pair<WeakVH, StringRef>> Sites;
  forEachInstruction(M, [&](Instruction &I) {
    if (!isa<TruncInst, ZExtInst, SExtInst>(I))
      return;
    if (isa<TruncInst, ZExtInst, SExtInst>(I.getOperand(0)))
      Sites.emplace_back(&I, "cast of cast");
    else if (isa<TruncInst>(I) &&
             isa<BinaryOperator, SelectInst, PHINode>(I.getOperand(0)))
      Sites.emplace_back(&I, "truncated arithmetic");
  });
  Run();
  json::Object Counts;
  for (auto &[Cast, Kind] : Sites)
    if (!Cast)
      increment(Counts, Kind);
  return Counts;
}

static StringRef mergeKind(const Instruction &I) {
  if (I.isBinaryOp())
    return "binary";
  if (I.isCast())
    return "cast";
  if (isa<CmpInst>(I))
    return "compare";
  if (isa<GetElementPtrInst>(I))
    return "address";
  if (isa<LoadInst, StoreInst>(I) ||
      (isa<CallInst>(I) && !isa<LifetimeIntrinsic>(I)))
    return I.getOpcodeName();
  return "";
}

/// The instructions that stand for several. Each gets a line of its own before
/// the passes run, so these are the ones that end on line 0.
static json::Object countMerged(Module &M, Runner Run) {
  unsigned Line = 0;
  forEachInstruction(M, [&](Instruction &I) {
    if (DISubprogram *Scope = I.getFunction()->getSubprogram())
      I.setDebugLoc(DILocation::get(M.getContext(), ++Line, 0, Scope));
  });
  Run();
  json::Object Counts;
  forEachInstruction(M, [&](Instruction &I) {
    if (I.getDebugLoc() && !I.getDebugLoc().getLine() && !mergeKind(I).empty())
      increment(Counts, mergeKind(I));
  });
  return Counts;
}

/// The cold regions that have become functions.
static json::Object countOutlined(Module &M, Runner Run) {
  auto Defined = [&] {
    return count_if(M, [](Function &F) { return !F.isDeclaration(); });
  };
  int64_t Before = Defined();
  Run();
  return json::Object{{"outlined", Defined() - Before}};
}

constexpr StringLiteral BranchName = "salvor.branch";

/// The first terminator from \p Block on that is not a plain jump.
static const Instruction &nextChoice(const BasicBlock *Block) {
  SmallPtrSet<const BasicBlock *, 8> Seen;
  while (isa<BranchInst>(Block->back()) && Block->getSingleSuccessor() &&
         Seen.insert(Block).second)
    Block = Block->getSingleSuccessor();
  return Block->back();
}

/// The edges that now skip the branch that used to come next, and the branches
/// that stand for selects. A copy of a branch has its original's name.
static json::Object countThreaded(Module &M, Runner Run) {
  using Edge = std::pair<const MDNode *, unsigned>;
  auto ForEachEdge = [&](function_ref<void(Edge, const Instruction &)> Visit) {
    forEachInstruction(M, [&](Instruction &I) {
      if (const MDNode *Name = I.getMetadata(BranchName))
        for (auto [Number, Next] : enumerate(successors(&I)))
          Visit({Name, Number}, nextChoice(Next));
    });
  };
  auto Chooses = [](const Instruction &I) {
    return I.isTerminator() && I.getNumSuccessors() > 1;
  };
  forEachInstruction(M, [&](Instruction &I) {
    if (Chooses(I))
      I.setMetadata(BranchName, MDNode::getDistinct(M.getContext(), {}));
  });
  DenseMap<Edge, const MDNode *> Next;
  ForEachEdge([&](Edge E, const Instruction &Choice) {
    Next[E] =
        isa<InvokeInst>(Choice) ? nullptr : Choice.getMetadata(BranchName);
  });
  Run();
  json::Object Counts;
  ForEachEdge([&](Edge E, const Instruction &Choice) {
    const MDNode *Name = Choice.getMetadata(BranchName);
    if (Next[E] && Next[E] != Name && (Name || !Chooses(Choice))) {
      increment(Counts, "threaded");
      Next[E] = nullptr;
    }
  });
  forEachInstruction(M, [&](Instruction &I) {
    if (Chooses(I) && !I.hasMetadata(BranchName))
      increment(Counts, "unfolded");
  });
  return Counts;
}

Expected<json::Object> countChanges(StringRef Counter, Module &M,
                                    Runner RunPasses) {
  static constexpr std::pair<StringLiteral, json::Object (*)(Module &, Runner)>
      Counters[] = {
          {"eliminated", countEliminated}, {"merged", countMerged},
          {"narrowed", countNarrowed},     {"outlined", countOutlined},
          {"threaded", countThreaded},
      };
  for (auto [Name, Count] : Counters)
    if (Name == Counter)
      return Count(M, RunPasses);
  return createStringError("there is no counter '" + Counter + "'");
}

} // namespace salvor::meter
