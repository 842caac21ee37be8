//===- eraseInstructions.cpp - Erases without salvage ---------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Update/Salvage.h"
#include "llvm/IR/Instruction.h"

using namespace llvm;

void salvor::eraseInstructions(ArrayRef<Instruction *> Dead,
                               const DominatorTree *) {
  for (Instruction *I : Dead)
    I->dropAllReferences();
  for (Instruction *I : Dead)
    I->eraseFromParent();
}
