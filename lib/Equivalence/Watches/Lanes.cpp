//===- Lanes.cpp - Loads that become the lanes of a vector ----------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Equivalence/Watches/Lanes.h"
#include "Equivalence/TrackingRecords.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace salvor {

/// A longer block is not searched for the vector.
constexpr unsigned MaxInstructions = 512;

LaneWatch::LaneWatch(Function &F) {
  const DataLayout &Layout = F.getDataLayout();
  for (Instruction &I : instructions(F)) {
    if (isa<LoadInst>(I) && I.getType()->isVectorTy())
      Mixed.insert(I.getParent());
    for (DbgVariableRecord &R : filterDbgVars(I.getDbgRecordRange())) {
      if (!isMarker(*R.getVariable()) || R.hasArgList() ||
          R.getExpression()->getNumElements())
        continue;
      auto *Load = dyn_cast_if_present<LoadInst>(R.getValue());
      if (!Load || Load->getParent() != I.getParent() ||
          Load->getType()->isVectorTy())
        continue;
      int64_t Offset = 0;
      Value *Base = GetPointerBaseWithConstantOffset(Load->getPointerOperand(),
                                                     Offset, Layout);
      All.push_back({R.getVariable(), R.getDebugLoc(), Load, Base,
                     I.getParent(), Offset,
                     Layout.getTypeStoreSize(Load->getType())});
    }
  }
}

void LaneWatch::markLane(const Marked &M) const {
  const DataLayout &Layout = M.Block->getDataLayout();
  SmallVector<std::pair<LoadInst *, int64_t>, 1> Covering;
  for (Instruction &I : *M.Block) {
    auto *Load = dyn_cast<LoadInst>(&I);
    int64_t Offset = 0;
    if (Load && isa<FixedVectorType>(I.getType()) &&
        GetPointerBaseWithConstantOffset(Load->getPointerOperand(), Offset,
                                         Layout) == M.Base &&
        Offset <= M.Offset &&
        M.Offset - Offset + M.Bytes <= Layout.getTypeStoreSize(I.getType()))
      Covering.emplace_back(Load, M.Offset - Offset);
  }
  // Two loads of one address may see different values.
  auto IsRival = [&](const Marked &Other) {
    return &Other != &M && Other.Block == M.Block && Other.Base == M.Base &&
           Other.Offset == M.Offset;
  };
  if (Covering.size() != 1 || any_of(All, IsRival))
    return;
  auto [Vector, Distance] = Covering[0];
  for (Instruction &I : *M.Block)
    for (DbgVariableRecord &R :
         make_early_inc_range(filterDbgVars(I.getDbgRecordRange())))
      if (R.getVariable() == M.Marker && R.getDebugLoc().get() == M.Own)
        R.eraseFromParent();
  auto *Lane = DIExpression::get(Vector->getContext(),
                                 {dwarf::DW_OP_LLVM_extract_bits_zext,
                                  8 * uint64_t(Distance), 8 * M.Bytes,
                                  dwarf::DW_OP_stack_value});
  M.Block->insertDbgRecordAfter(
      DbgVariableRecord::createDbgVariableRecord(Vector, M.Marker, Lane, M.Own),
      Vector);
}

void LaneWatch::end() const {
  SmallDenseMap<const DILocalVariable *, unsigned, 16> Copies;
  for (const Marked &M : All)
    ++Copies[M.Marker];
  // The copies of an unrolled load would have to stay in their order.
  for (const Marked &M : All)
    if (!M.Load && M.Base && Copies[M.Marker] == 1 &&
        !Mixed.contains(M.Block) && !hasNItemsOrMore(*M.Block, MaxInstructions))
      markLane(M);
}

} // namespace salvor
