//===- moveScopes.cpp - Keeps only lines and columns ----------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Update/Scopes.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

void salvor::moveScopes(Function &F, const DISubprogram &Old) {
  DISubprogram *New = MDNode::replaceWithDistinct(Old.clone());
  New->replaceRetainedNodes(nullptr);
  F.setSubprogram(New);
  auto Flatten = [&](Metadata *Node) -> Metadata * {
    auto *At = dyn_cast_or_null<DILocation>(Node);
    return At ? DILocation::get(F.getContext(), At->getLine(), At->getColumn(),
                                New)
              : Node;
  };
  for (Instruction &I : instructions(F)) {
    I.dropDbgRecords();
    I.setMetadata(LLVMContext::MD_DIAssignID, nullptr);
    I.setDebugLoc(cast_or_null<DILocation>(Flatten(I.getDebugLoc().get())));
    updateLoopMetadataDebugLocations(I, Flatten);
  }
}
