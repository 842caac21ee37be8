//===- updateExtracted.cpp - Deletes records that cross functions ---------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Update/Extraction.h"
#include "salvor/Update/Scopes.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

static void eraseForeignRecords(Function &F) {
  auto IsForeign = [&](Value *V) {
    auto *I = dyn_cast_or_null<Instruction>(V);
    auto *A = dyn_cast_or_null<Argument>(V);
    return (I && I->getFunction() != &F) || (A && A->getParent() != &F);
  };
  for (Instruction &I : instructions(F))
    for (DbgVariableRecord &Record :
         make_early_inc_range(filterDbgVars(I.getDbgRecordRange())))
      if (any_of(Record.location_ops(), IsForeign) ||
          (Record.isDbgAssign() && IsForeign(Record.getAddress())))
        Record.eraseFromParent();
}

void salvor::updateExtracted(const ExtractedCode &Code,
                             const VariableValues &) {
  Function &Caller = *Code.Call->getFunction();
  Function &Callee = *Code.Call->getCalledFunction();
  eraseForeignRecords(Caller);
  eraseForeignRecords(Callee);
  moveScopes(Callee, *Caller.getSubprogram());
}
