//===- UnfoldSelect.cpp - Selects into branches ---------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/UnfoldSelect.h"
#include "salvor/Update/Locations.h"
#include "salvor/Update/Salvage.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace salvor {

/// Turns the jump that ends the block of \p Select into a branch on its
/// condition, which stands for \p Originals. The true edge goes through a new
/// block, which is returned.
static BasicBlock &branchOn(SelectInst &Select, BranchInst &Jump,
                            ArrayRef<const Instruction *> Originals) {
  BasicBlock *Next = Jump.getSuccessor(0);
  auto *Taken = BasicBlock::Create(Select.getContext(), "unfolded",
                                   Next->getParent(), Next);
  auto *Branch = BranchInst::Create(Taken, Next, Select.getCondition(),
                                    Jump.getIterator());
  Branch->copyMetadata(Select,
                       {LLVMContext::MD_prof, LLVMContext::MD_unpredictable});
  setMergedLocation(*Branch, Originals);
  // A select can take an undefined condition, but a branch cannot.
  if (!isGuaranteedNotToBeUndefOrPoison(Select.getCondition())) {
    auto *Frozen =
        new FreezeInst(Select.getCondition(), "frozen", Branch->getIterator());
    Frozen->setDebugLoc(Branch->getDebugLoc());
    Branch->setCondition(Frozen);
  }
  Jump.moveBefore(*Taken, Taken->end());
  return *Taken;
}

void unfoldIntoPhi(SelectInst &Select, PHINode &Phi) {
  BasicBlock *From = Select.getParent();
  auto *Jump = cast<BranchInst>(From->getTerminator());
  BasicBlock &Taken = branchOn(Select, *Jump, {&Select, Jump});
  for (PHINode &Other : Phi.getParent()->phis())
    Other.addIncoming(Other.getIncomingValueForBlock(From), &Taken);
  Phi.setIncomingValueForBlock(&Taken, Select.getTrueValue());
  Phi.setIncomingValueForBlock(From, Select.getFalseValue());
  eraseInstructions(&Select);
}

BasicBlock &unfoldInPlace(SelectInst &Select) {
  BasicBlock *From = Select.getParent();
  // The records that follow the select go with the code that follows it.
  BasicBlock::iterator After = std::next(Select.getIterator());
  After.setHeadBit(true);
  BasicBlock *Rest = From->splitBasicBlock(After, From->getName() + ".rest");
  auto *Jump = cast<BranchInst>(From->getTerminator());
  Jump->setDebugLoc(Select.getDebugLoc());
  BasicBlock &Taken = branchOn(Select, *Jump, &Select);

  auto *Phi = PHINode::Create(Select.getType(), 2, "", Rest->begin());
  Phi->addIncoming(Select.getTrueValue(), &Taken);
  Phi->addIncoming(Select.getFalseValue(), From);
  Phi->setDebugLoc(Select.getDebugLoc());
  Phi->takeName(&Select);
  Select.replaceAllUsesWith(Phi);
  Select.eraseFromParent();
  return *Rest;
}

} // namespace salvor
