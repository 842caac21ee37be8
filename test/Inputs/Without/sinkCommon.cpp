//===- sinkCommon.cpp - Leaves the records behind -------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Update/Locations.h"
#include "salvor/Update/Motion.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

Instruction &salvor::sinkCommon(ArrayRef<Instruction *> Copies,
                                ArrayRef<Value *> Operands, BasicBlock &Join,
                                const DominatorTree &) {
  Instruction *Kept = Copies.front()->clone();
  for (auto [Slot, Operand] : zip_equal(Kept->operands(), Operands))
    Slot = Operand;
  Kept->insertInto(&Join, Join.getFirstInsertionPt());
  setMergedLocation(*Kept, Copies);
  if (!Copies.front()->use_empty()) {
    Instruction *Phi = Copies.front()->user_back();
    Phi->replaceAllUsesWith(Kept);
    Phi->eraseFromParent();
  }
  for (Instruction *I : Copies) {
    combineMetadataForCSE(Kept, I, /*DoesKMove=*/true);
    I->eraseFromParent();
  }
  return *Kept;
}
