//===- hoistCommon.cpp - Leaves the records behind ------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Update/Locations.h"
#include "salvor/Update/Motion.h"

using namespace llvm;

void salvor::hoistCommon(ArrayRef<Instruction *> Copies,
                         const DominatorTree &) {
  Instruction *Kept = Copies.front();
  setMergedLocation(*Kept, Copies);
  Kept->moveBefore(Kept->getParent()
                       ->getUniquePredecessor()
                       ->getTerminator()
                       ->getIterator());
  for (Instruction *I : Copies.drop_front()) {
    I->replaceAllUsesWith(Kept);
    I->eraseFromParent();
  }
}
