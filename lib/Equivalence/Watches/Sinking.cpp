//===- Sinking.cpp - Calls that are sunk past records ---------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Equivalence/Watches/Sinking.h"
#include "Equivalence/Watches/Redirects.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace salvor {

/// The source says when an anchor counts, unless it is repeated by a loop.
static bool dependsOnOrder(const DbgVariableRecord &R,
                           const TrackedModule &Sources) {
  if (const TrackedModule::Marked *What = Sources.markedBy(R.getVariable()))
    return !What->IsExit && What->Model->Flow.block(What->Block).Loop != None;
  return R.isDbgValue() && !Sources.ignoresRecordsOf(R.getVariable());
}

SinkWatch::SinkWatch(Function &F, const TrackedModule &Sources) : F(F) {
  for (BasicBlock &BB : F) {
    const BasicBlock *Join = BB.getSingleSuccessor();
    if (!Join || Join->getSinglePredecessor())
      continue;
    Instruction *Call = nullptr;
    for (Instruction &I : BB) {
      if (Call)
        for (DbgVariableRecord &R : filterDbgVars(I.getDbgRecordRange()))
          if (dependsOnOrder(R, Sources))
            Records[&R] = {Call, &BB};
      if (isa<CallInst>(I) && !isa<IntrinsicInst>(I))
        Call = &I;
    }
  }
}

void SinkWatch::end() const {
  auto MovedCall = [](const Followed &Before) {
    const auto *Call = dyn_cast_if_present<CallInst>(Before.Call);
    return Call && Call->getParent() != Before.Arm ? Call : nullptr;
  };
  if (none_of(make_second_range(Records), MovedCall))
    return;
  for (Instruction &I : instructions(F)) {
    for (DbgVariableRecord &R : filterDbgVars(I.getDbgRecordRange())) {
      auto It = Records.find(&R);
      const CallInst *Call =
          It == Records.end() ? nullptr : MovedCall(It->second);
      if (Call &&
          (Call->getParent() == I.getParent()
               ? !Call->comesBefore(&I)
               : is_contained(successors(I.getParent()), Call->getParent())))
        flagAsRedirected(R);
    }
  }
}

} // namespace salvor
