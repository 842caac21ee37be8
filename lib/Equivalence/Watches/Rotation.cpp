//===- Rotation.cpp - Markers that loop rotation fails to copy ------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Equivalence/Watches/Rotation.h"
#include "Equivalence/OptimizedFunction.h"
#include "Equivalence/TrackingRecords.h"

using namespace llvm;

namespace salvor {

RotationWatch::RotationWatch(const Loop &L) {
  BasicBlock *Header = L.getHeader();
  BasicBlock *Before = L.getLoopPreheader();
  if (!Before || !L.isLoopExiting(Header))
    return;
  for (Instruction &I : *Header) {
    for (DbgVariableRecord &R : filterDbgVars(I.getDbgRecordRange())) {
      if (!isMarker(*R.getVariable()) || R.hasArgList() ||
          R.getExpression()->getNumElements())
        continue;
      auto *Named = dyn_cast_if_present<Instruction>(R.getValue());
      if (Named && Named->getParent() == Header && Named->getDebugLoc() &&
          isa<LoadInst, CallInst>(Named))
        All.push_back({R.getVariable(), R.getDebugLoc(), Named->getDebugLoc(),
                       Named->getOpcode()});
    }
  }
  if (All.empty())
    return;
  Preheader = Before;
  Branch = Before->getTerminator();
  Last = Before->getTerminator()->getPrevNode();
}

void RotationWatch::end() const {
  auto *Guard = cast_if_present<BasicBlock>(Preheader);
  if (!Guard || Branch)
    return;
  auto Copies = make_range(
      Last ? std::next(cast<Instruction>(Last)->getIterator()) : Guard->begin(),
      Guard->end());
  for (const Marked &M : All) {
    auto Alike = make_filter_range(Copies, [&](const Instruction &I) {
      const DILocation *At = I.getDebugLoc();
      return I.getOpcode() == M.Opcode && At && isSameInSource(*At, *M.At) &&
             At->getInlinedAt() == M.At->getInlinedAt();
    });
    if (hasSingleElement(Alike))
      Guard->insertDbgRecordAfter(
          DbgVariableRecord::createDbgVariableRecord(
              &*Alike.begin(), M.Marker,
              DIExpression::get(Guard->getContext(), {}), M.Own),
          &*Alike.begin());
  }
}

} // namespace salvor
