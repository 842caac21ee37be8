//===- Simplify.cpp - The pass salvor-simplify ----------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Transforms/Simplify.h"
#include "Transforms/SimplifySteps.h"
#include "salvor/Update/Salvage.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace salvor {

/// Erases all that no effect depends on, cycles of phis included.
static bool eliminateDeadCode(Function &F, const SimplifyQuery &Query) {
  DenseSet<const Instruction *> Live(F.getInstructionCount());
  SmallVector<Instruction *, 64> Pending, Candidates;
  for (Instruction &I : instructions(F))
    (wouldInstructionBeTriviallyDead(&I, Query.TLI) ? Candidates : Pending)
        .push_back(&I);
  while (!Pending.empty())
    for (Value *Operand : Pending.pop_back_val()->operand_values())
      if (auto *I = dyn_cast<Instruction>(Operand); I && Live.insert(I).second)
        Pending.push_back(I);
  erase_if(Candidates, [&](Instruction *I) { return Live.contains(I); });
  eraseInstructions(Candidates, Query.DT);
  return !Candidates.empty();
}

static bool narrowCasts(Function &F, const SimplifyQuery &Query) {
  bool Changed = false;
  for (BasicBlock &Block : F)
    if (Query.DT->isReachableFromEntry(&Block))
      for (Instruction &I : make_early_inc_range(Block))
        if (isa<TruncInst, ZExtInst, SExtInst>(I) && !I.use_empty())
          Changed |= narrowCast(cast<CastInst>(I), Query);
  return Changed;
}

PreservedAnalyses SimplifyPass::run(Function &F,
                                    FunctionAnalysisManager &Analyses) {
  SimplifyQuery Query(F.getDataLayout(),
                      &Analyses.getResult<TargetLibraryAnalysis>(F),
                      &Analyses.getResult<DominatorTreeAnalysis>(F),
                      &Analyses.getResult<AssumptionAnalysis>(F));
  bool Changed = eliminateCommonSubexpressions(Query);
  Changed |= narrowCasts(F, Query);
  Changed |= eliminateDeadCode(F, Query);
  return Changed ? PreservedAnalyses::allInSet<CFGAnalyses>()
                 : PreservedAnalyses::all();
}

} // namespace salvor
