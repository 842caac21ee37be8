//===- rewriteClonedRecords-phis.cpp - Makes phis for records -------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Update/Cloning.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;

void salvor::rewriteClonedRecords(const Definitions &Originals) {
  for (const auto &[Original, Known] : Originals) {
    SSAUpdater Phis;
    Phis.Initialize(Original->getType(), Original->getName());
    for (const Definition &D : Known)
      Phis.AddAvailableValue(D.Block, D.Value);
    SmallVector<DbgVariableRecord *> Users;
    findDbgValues(Original, Users);
    for (DbgVariableRecord *Record : Users)
      Record->replaceVariableLocationOp(
          Original, Phis.GetValueAtEndOfBlock(Record->getParent()));
  }
}
