//===- StoreOrder.cpp - Stores that the scheduler moves -------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Locations/StoreOrder.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;

namespace salvor {

/// How many stores on either side of an instruction are looked at.
constexpr size_t MaxDistance = 32;

static bool mayStoreToHome(const MachineInstr &MI) {
  return !MI.isCall() &&
         any_of(MI.memoperands(), [](const MachineMemOperand *Access) {
           return Access->isStore() && Access->getValue() &&
                  isa<AllocaInst, Argument>(
                      getUnderlyingObject(Access->getValue()));
         });
}

StoreOrder::StoreOrder(const Code &Function, const OptimizedFunction &Original)
    : Original(Original) {
  unsigned Region = 0;
  for (const Graph::Block &B : Function.blocks()) {
    ++Region;
    for (unsigned Index : seq(B.Begin, B.End)) {
      const MachineInstr &MI = *Function.instructions()[Index];
      Regions.push_back(Region);
      Region += MI.isCall();
      if (mayStoreToHome(MI))
        Stores.push_back({Index, Region, MI.getDebugLoc(),
                          Original.pointOf(MI.getDebugLoc())});
    }
  }
}

SmallVector<ReorderedStore, 2>
StoreOrder::findReordered(unsigned Instruction,
                          const DILocation *Location) const {
  SmallVector<ReorderedStore, 2> Result;
  std::optional<Point> Where = Original.pointOf(Location);
  if (!Where)
    return Result;
  ArrayRef<Store> All(Stores);
  size_t Next =
      partition_point(
          All, [&](const Store &S) { return S.Instruction < Instruction; }) -
      All.begin();
  for (const Store &S : All.take_front(Next + MaxDistance)
                            .drop_front(Next - std::min(Next, MaxDistance))) {
    bool IsPending = S.Instruction >= Instruction;
    bool IsReordered = S.At ? S.At->Block == Where->Block &&
                                  (S.At->Next < Where->Next) == IsPending
                            : !S.Location && IsPending;
    if (S.Region == Regions[Instruction] && IsReordered)
      Result.push_back({S.Location, IsPending});
  }
  return Result;
}

} // namespace salvor
