//===- Copies.cpp - Records that passes copy ------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Equivalence/Watches/Copies.h"
#include "Equivalence/Watches/Redirects.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace salvor {

/// LLVM threads no block with more than ten instructions besides its phis.
constexpr unsigned MaxInstructions = 24;

static bool mayBeThreaded(const BasicBlock &BB) {
  const auto *Branch = dyn_cast<BranchInst>(BB.getTerminator());
  if (!Branch || !Branch->isConditional() ||
      isa<Constant>(Branch->getCondition()) || BB.isEntryBlock())
    return false;
  const Value *Condition = Branch->getCondition();
  return (isa<PHINode>(Condition) ||
          count_if(Condition->users(), IsaPred<BranchInst>) > 1) &&
         !hasNItemsOrMore(BB.getFirstNonPHIIt(), BB.end(), MaxInstructions);
}

/// Whether \p BB may be moved up into a predecessor that shares a successor.
static bool mayBeFolded(const BasicBlock &BB) {
  const BasicBlock *Before = BB.getSinglePredecessor();
  return Before && succ_size(&BB) == 2 && succ_size(Before) == 2 &&
         any_of(successors(&BB), [&](const BasicBlock *To) {
           return is_contained(successors(Before), To);
         });
}

VariableSet findThreaded(Function &F, const TrackedModule &Sources) {
  VariableSet Variables;
  for (BasicBlock &BB : make_filter_range(F, mayBeThreaded)) {
    auto IsLocal = [&](const Value *V) {
      return isa_and_present<Instruction>(V) &&
             cast<Instruction>(V)->getParent() == &BB;
    };
    for (Instruction &I : BB)
      for (DbgVariableRecord &R : filterDbgVars(I.getDbgRecordRange()))
        if (any_of(R.location_ops(), IsLocal) &&
            !Sources.ignoresRecordsOf(R.getVariable()))
          Variables.insert(R.getVariable());
  }
  for (BasicBlock &BB : make_filter_range(F, mayBeFolded))
    for (Instruction &I : BB)
      for (DbgVariableRecord &R : filterDbgVars(I.getDbgRecordRange()))
        if (const TrackedModule::Marked *What =
                Sources.markedBy(R.getVariable());
            What && !What->IsExit && What->Model->Flow.isHeader(What->Block))
          Variables.insert(R.getVariable());
  return Variables;
}

VariableSet findReassigned(Function &F, const TrackedModule &Sources) {
  VariableSet Variables;
  SmallDenseSet<DebugVariable, 8> Computed;
  for (Instruction &I : instructions(F)) {
    for (DbgVariableRecord &R : filterDbgVars(I.getDbgRecordRange())) {
      if (!R.isDbgValue() || Sources.models(R.getVariable()))
        continue;
      if (Computed.contains(DebugVariable(&R)))
        Variables.insert(R.getVariable());
      else if (any_of(R.location_ops(), IsaAndPresentPred<Instruction>))
        Computed.insert(DebugVariable(&R));
    }
  }
  return Variables;
}

CopyWatch::CopyWatch(Function &F, VariableSet Watched)
    : F(F), Variables(std::move(Watched)) {
  forEachRecord([&](DbgVariableRecord &R) { Originals.insert(&R); });
}

void CopyWatch::forEachRecord(
    function_ref<void(DbgVariableRecord &)> Visit) const {
  if (Variables.empty())
    return;
  for (Instruction &I : instructions(F))
    for (DbgVariableRecord &R : filterDbgVars(I.getDbgRecordRange()))
      if (Variables.contains(R.getVariable()))
        Visit(R);
}

void CopyWatch::end() const {
  forEachRecord([&](DbgVariableRecord &R) {
    if (!Originals.contains(&R))
      flagAsRedirected(R);
  });
}

} // namespace salvor
