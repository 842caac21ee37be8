//===- Hoist.cpp - Hoisting common instructions ---------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An instruction that every successor has can be done before the branch, if in
// each it could have come first.
//
//===----------------------------------------------------------------------===//

#include "Transforms/MergeSteps.h"
#include "salvor/Update/Motion.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace salvor {

/// Whether \p Later, which does not use \p Earlier, may go in front of it.
static bool mayOvertake(const Instruction &Later, const Instruction &Earlier) {
  if (Later.mayHaveSideEffects() || isa<CallBase>(Later)) {
    // An alloca must stay behind a call that saves the stack pointer, and in
    // front of one that restores it.
    if (Earlier.mayHaveSideEffects() || Earlier.mayReadFromMemory() ||
        isa<AllocaInst, CallBase>(Earlier))
      return false;
  } else if (Later.mayReadFromMemory() && Earlier.mayWriteToMemory()) {
    return false;
  }
  return isGuaranteedToTransferExecutionToSuccessor(&Earlier) ||
         isSafeToSpeculativelyExecute(&Later);
}

/// The instruction near the start of \p Arm that does what \p Model does, if it
/// could come first.
static Instruction *findCopy(const Instruction &Model, BasicBlock &Arm) {
  unsigned Budget = MergeWindow;
  for (Instruction &I : Arm) {
    if (I.getOpcode() == Model.getOpcode() &&
        I.isIdenticalToWhenDefined(&Model, /*IntersectAttrs=*/true)) {
      auto IsPassable = [&](Instruction &Earlier) {
        return mayOvertake(I, Earlier);
      };
      return all_of(make_range(Arm.begin(), I.getIterator()), IsPassable)
                 ? &I
                 : nullptr;
    }
    if (!--Budget)
      break;
  }
  return nullptr;
}

/// Hoists \p Model, which is in the first of \p Arms, if all have it.
static bool tryHoist(Instruction &Model, ArrayRef<BasicBlock *> Arms,
                     const DominatorTree &Dominators) {
  SmallVector<Instruction *, 4> Copies;
  // An operand that another arm has too cannot come from this one.
  for (BasicBlock *Arm : reverse(Arms)) {
    Copies.push_back(findCopy(Model, *Arm));
    if (!Copies.back() || !isMergeable(*Copies.back()))
      return false;
  }
  if (Copies.back() != &Model)
    return false;
  std::reverse(Copies.begin(), Copies.end());
  hoistCommon(Copies, Dominators);
  return true;
}

bool hoistFromSuccessors(BasicBlock &Fork, const DominatorTree &Dominators) {
  const Instruction *Terminator = Fork.getTerminator();
  if (!isa<BranchInst, SwitchInst>(Terminator) ||
      Terminator->getNumSuccessors() < 2)
    return false;
  SmallSetVector<BasicBlock *, 4> Arms;
  for (BasicBlock *Arm : successors(&Fork))
    if (Arms.insert(Arm) && Arm->getUniquePredecessor() != &Fork)
      return false;
  if (Arms.size() < 2)
    return false;

  bool Changed = false;
  unsigned Skipped = 0;
  for (Instruction &I : make_early_inc_range(*Arms.front())) {
    if (tryHoist(I, Arms.getArrayRef(), Dominators))
      Changed = true;
    else if (++Skipped == MergeWindow)
      break;
  }
  return Changed;
}

} // namespace salvor
