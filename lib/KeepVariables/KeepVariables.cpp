//===- KeepVariables.cpp - The last step of -fkeep-variables --------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "KeepVariables/KeepVariables.h"
#include "CodeGen/Analysis/MachineLocations.h"
#include "Equivalence/TrackingRecords.h"
#include "KeepVariables/FakeUses.h"
#include "KeepVariables/LiveRangeExtension.h"
#include "KeepVariables/Webs.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace salvor {

/// A frame that is to be seen in a backtrace must still be there.
static void keepFrames(const Subject &In, const Needs &Wanted) {
  SmallPtrSet<BasicBlock *, 16> Blocks;
  for (ArrayRef<Demand> Gaps : Wanted.Gaps.values())
    for (Demand Gap : Gaps)
      Blocks.insert(Gap.At->getParent());
  for (BasicBlock *BB : Blocks)
    for (Instruction &I : *BB)
      if (isa<CallInst>(I) && isRealCall(I) &&
          !In.RequiredTailCalls.contains(&I))
        cast<CallInst>(I).setTailCallKind(CallInst::TCK_NoTail);
}

static void deleteDeadCode(Function &F) {
  Liveness Lives(F);
  SmallVector<Instruction *, 32> Dead;
  for (BasicBlock *BB : post_order(&F))
    for (Instruction &I : reverse(*BB))
      if (!Lives.isUseful(I) && !isa<AllocaInst>(I) && !I.hasMetadata(KeptMark))
        Dead.push_back(&I);
  for (Instruction *I : Dead)
    salvageDebugInfo(*I);
  for (Instruction *I : Dead)
    I->dropAllReferences();
  // Unreachable code may still use one.
  for (Instruction *I : Dead) {
    if (!I->use_empty())
      I->replaceAllUsesWith(PoisonValue::get(I->getType()));
    I->eraseFromParent();
  }
}

static void addLinks(ArrayRef<WeakVH> Values) {
  for (Value *V : Values)
    if (V && !isa<AllocaInst>(V))
      if (Instruction *First =
              firstWith(*V, const_cast<BasicBlock &>(definingBlock(*V))))
        addLink(*V, *First);
}

void keepVariables(Function &F, TrackedModule &Sources, const Selection &Which,
                   const Target &Processor) {
  TimeTraceScope Trace("SalvorKeep", F.getName());
  removePins(F);
  F.addFnAttr(KeptMark);
  std::optional<Subject> In(F);
  Needs Wanted;
  if (const OptimizedFunction *Code = Sources.optimized(F)) {
    SmallPtrSet<const Value *, 4> Stacked;
    for (auto [A, Where] : zip(F.args(), Processor.argumentPlaces(F)))
      if (Where.Register == NoLocation)
        Stacked.insert(&A);
    Wanted = findNeeds(*In, Sources, *Code, Which, Stacked);
  }
  SmallVector<WeakVH, 32> Used(Wanted.Used.begin(), Wanted.Used.end());
  keepFrames(*In, Wanted);
  Slots Frame(F);
  if (storeWebs(*In, Wanted, Frame))
    In.emplace(F);
  holdValues(*In, Wanted, Frame);
  deleteDeadCode(F);
  addLinks(Used);
}

} // namespace salvor
