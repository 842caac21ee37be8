//===- MemoryAccesses.cpp - Objects and their accesses --------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SourceModel/FunctionModelBuilder.h"

using namespace llvm;

namespace salvor {

/// A larger constant that is copied or filled into memory is unknown.
constexpr uint64_t MaxConstantBytes = 4096;

void FunctionModelBuilder::addObject(Term Address, const Value &Object) {
  if (const auto *A = dyn_cast<Argument>(&Object))
    return Model.Objects.push_back(
        {Address,
         A->getPointeeInMemoryValueType()->isScalableTy()
             ? 0
             : Layout.getTypeAllocSize(A->getPointeeInMemoryValueType())
                   .getFixedValue(),
         A->hasByValAttr()});
  std::optional<TypeSize> Size =
      cast<AllocaInst>(Object).getAllocationSize(Layout);
  Model.Objects.push_back(
      {Address, Size && Size->isFixed() ? Size->getFixedValue() : 0});
}

void FunctionModelBuilder::addEscapes(const Instruction &I) {
  for (const Value *Operand : I.operand_values())
    if (!isa<Constant>(Operand) && !Allocas.addressOf(Operand))
      if (Term T = termOf(Operand);
          T && T->width() >= Layout.getPointerSizeInBits())
        Model.Accesses.push_back({MemoryAccess::Escape, Now.Next, T, nullptr, 0,
                                  I.isAtomic() || I.isVolatile()});
}

/// A copy of slices or of a constant is a store of their values.
void FunctionModelBuilder::addCopy(MemTransferInst &Copy, MemoryAccess Access) {
  const PromotableAllocas::Address *From =
      Allocas.addressOf(Copy.getRawSource());
  if (From && From->Offset != None && Access.Size) {
    unsigned End = From->Offset + (8 * Access.Size);
    for (unsigned Index : slicesOf({From, End - From->Offset})) {
      const SourceSlice &Slice = Model.Slices[Index];
      unsigned Offset = std::max(Slice.Offset, From->Offset) - From->Offset;
      unsigned Width =
          std::min(Slice.Offset + Slice.Width, End) - From->Offset - Offset;
      Model.Accesses.push_back(
          {MemoryAccess::Store, Now.Next, Terms.add(Access.Address, Offset / 8),
           read(*From, Offset, Width), Width / 8, Access.IsVolatile});
    }
    return;
  }
  if (!From && Access.Size && Access.Size <= MaxConstantBytes)
    Access.Operand = valueWritten(Copy, 0, 8 * Access.Size);
  if (!From && !Access.Operand) {
    Access.What = MemoryAccess::Copy;
    Access.Operand = termOf(Copy.getRawSource());
  }
  Model.Accesses.push_back(Access);
}

/// Records what \p I, which writes no slice, does to memory.
void FunctionModelBuilder::addAccess(Instruction &I) {
  MemoryAccess Access{MemoryAccess::Store, Now.Next};
  Access.IsVolatile = I.isVolatile() || I.isAtomic();
  if (auto *Store = dyn_cast<StoreInst>(&I)) {
    TypeSize Size = Layout.getTypeStoreSize(Store->getAccessType());
    Access.Address = termOf(Store->getPointerOperand());
    Access.Size = Size.isFixed() ? Size.getFixedValue() : 0;
    Access.Operand =
        Access.Size ? valueWritten(I, 0, 8 * Access.Size) : nullptr;
  } else if (auto *Bulk = dyn_cast<MemIntrinsic>(&I)) {
    Access.Address = termOf(Bulk->getRawDest());
    Access.Size =
        Bulk->getLengthInBytes().value_or(APInt()).getLimitedValue(UINT32_MAX);
    if (auto *Copy = dyn_cast<MemTransferInst>(Bulk))
      return addCopy(*Copy, Access);
    if (Access.Size && Access.Size <= MaxConstantBytes &&
        isa<ConstantInt>(Bulk->getOperand(1)))
      Access.Operand = valueWritten(I, 0, 8 * Access.Size);
  } else if (auto *Start = dyn_cast<LifetimeIntrinsic>(&I);
             Start && Start->getIntrinsicID() == Intrinsic::lifetime_start &&
             !Allocas.addressOf(Start->getArgOperand(0))) {
    Access.What = MemoryAccess::LifetimeStart;
    Access.Address = termOf(Start->getArgOperand(0));
  } else {
    return;
  }
  Model.Accesses.push_back(Access);
}

} // namespace salvor
