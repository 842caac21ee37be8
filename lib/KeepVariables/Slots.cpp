//===- Slots.cpp - Stack slots that only a debugger reads -----------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "KeepVariables/Slots.h"
#include "CodeGen/Analysis/MachineLocations.h"

using namespace llvm;

namespace salvor {

/// Past this many slots, the register allocator finds room for a value.
constexpr unsigned MaxSlots = 96;
constexpr Align SlotAlignment = Align::Constant<8>();

AllocaInst *Slots::take(Type &Ty, const BitVector &Blocks) {
  // Not an array, which would call for a stack protector.
  Type *Whole = Type::getIntNTy(
      F.getContext(),
      alignTo(F.getDataLayout().getTypeSizeInBits(&Ty).getFixedValue(), 64));
  for (auto &[Memory, Taken] : All) {
    if (Memory->getAllocatedType() == Whole && !Taken.anyCommon(Blocks)) {
      Taken |= Blocks;
      return Memory;
    }
  }
  if (All.size() == MaxSlots)
    return nullptr;
  auto *Memory = new AllocaInst(Whole, 0, nullptr, SlotAlignment, "",
                                F.getEntryBlock().begin());
  Memory->setMetadata(KeptMark, MDNode::get(F.getContext(), {}));
  return All.emplace_back(Memory, Blocks).first;
}

/// Without a location, the store adds no stop and no step.
void addStore(Value &V, AllocaInst &Slot, Instruction &Before) {
  Value *Bytes = &V;
  if (V.getType()->isIntegerTy(1))
    Bytes = new ZExtInst(&V, Type::getInt8Ty(V.getContext()), "",
                         Before.getIterator());
  new StoreInst(Bytes, &Slot, false, SlotAlignment, Before.getIterator());
}

} // namespace salvor
