//===- TraceEdges.h - A pass that uses the update library -------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_EXAMPLES_PASS_TRACEEDGES_H
#define SALVOR_EXAMPLES_PASS_TRACEEDGES_H

#include "salvor/Update/Locations.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

/// Calls trace_edge() on each way out of a conditional branch.
struct TraceEdgesPass : llvm::PassInfoMixin<TraceEdgesPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &) {
    llvm::SmallVector<llvm::BranchInst *> Branches;
    for (llvm::BasicBlock &Block : F)
      if (auto *Branch =
              llvm::dyn_cast<llvm::BranchInst>(Block.getTerminator());
          Branch && Branch->isConditional() && F.getName() != "trace_edge")
        Branches.push_back(Branch);
    for (llvm::BranchInst *Branch : Branches)
      for (unsigned Way : {0, 1}) {
        llvm::SplitCriticalEdge(Branch, Way);
        addHook(*Branch->getSuccessor(Way));
      }
    return llvm::PreservedAnalyses::none();
  }

  static void addHook(llvm::BasicBlock &Block) {
    llvm::IRBuilder<> Builder(&Block, Block.getFirstInsertionPt());
    llvm::CallInst *Hook =
        Builder.CreateCall(Block.getModule()->getOrInsertFunction(
            "trace_edge", Builder.getVoidTy()));
    // The builder copies the next instruction's location, which may be none.
    // The module would then be invalid if trace_edge() can be inlined.
    salvor::setNewLocation(*Hook);
  }

  static void addTo(llvm::PassBuilder &Builder) {
    Builder.registerPipelineParsingCallback(
        [](llvm::StringRef Name, llvm::FunctionPassManager &Passes, auto) {
          if (Name == "trace-edges")
            Passes.addPass(TraceEdgesPass());
          return Name == "trace-edges";
        });
  }
};

#endif // SALVOR_EXAMPLES_PASS_TRACEEDGES_H
