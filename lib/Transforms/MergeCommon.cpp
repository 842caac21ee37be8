//===- MergeCommon.cpp - The pass salvor-merge-common ---------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Transforms/MergeCommon.h"
#include "Transforms/MergeSteps.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace salvor {

bool isMergeable(const Instruction &I) {
  if (isa<PHINode, AllocaInst>(I) || I.isTerminator() || I.isEHPad() ||
      I.getType()->isTokenTy())
    return false;
  const auto *Call = dyn_cast<CallInst>(&I);
  return !Call ||
         !(Call->cannotMerge() || Call->isConvergent() || Call->isInlineAsm() ||
           Call->isMustTailCall() || Call->canReturnTwice() ||
           isa<PseudoProbeInst>(Call) ||
           // It must be followed by a return.
           Call->getIntrinsicID() == Intrinsic::experimental_deoptimize);
}

PreservedAnalyses MergeCommonPass::run(Function &F,
                                       FunctionAnalysisManager &Analyses) {
  if (F.front().getTerminator()->getNumSuccessors() == 0)
    return PreservedAnalyses::all();
  DominatorTree &Dominators = Analyses.getResult<DominatorTreeAnalysis>(F);
  SmallVector<BasicBlock *, 32> Blocks = to_vector<32>(post_order(&F));
  bool Changed = false;
  // In these orders, what moves into a block can move on from there.
  for (BasicBlock *Block : Blocks)
    Changed |= hoistFromSuccessors(*Block, Dominators);
  for (BasicBlock *Block : reverse(Blocks))
    Changed |= sinkFromPredecessors(*Block, Dominators);
  for (BasicBlock *Block : Blocks)
    Changed |= speculateStore(*Block, Dominators);
  if (!Changed)
    return PreservedAnalyses::all();
  return PreservedAnalyses().preserve<DominatorTreeAnalysis>();
}

} // namespace salvor
