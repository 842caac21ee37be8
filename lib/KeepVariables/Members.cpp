//===- Members.cpp - Copies of small structures, member by member ---------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "KeepVariables/Members.h"
#include "KeepVariables/Liveness.h"
#include "SourceModel/PromotableAllocas.h"
#include "llvm/CodeGen/Analysis.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace salvor {

/// A larger structure is copied faster as a whole.
constexpr uint64_t MaxBytes = 32;
constexpr unsigned MaxParts = 8;

using Parts = SmallVector<std::pair<Type *, uint64_t>, 8>;

/// The members of \p Whole in its first \p Length bytes, with their offsets.
/// The gaps count too, as they may be another member of a union.
static Parts partsOf(Type *Whole, uint64_t Length, const DataLayout &Layout) {
  SmallVector<Type *, 8> Members;
  SmallVector<TypeSize, 8> Offsets;
  ComputeValueTypes(Layout, Whole, Members, &Offsets);
  Parts Result;
  uint64_t End = 0;
  auto FillTo = [&](uint64_t Offset) {
    if (End < Offset)
      Result.emplace_back(
          Type::getIntNTy(Whole->getContext(), 8 * (Offset - End)), End);
  };
  for (auto [Member, Offset] : zip(Members, Offsets)) {
    if (Offset + Layout.getTypeStoreSize(Member) > Length)
      break;
    FillTo(Offset);
    Result.emplace_back(Member, Offset);
    End = Offset + Layout.getTypeStoreSize(Member);
  }
  FillTo(Length);
  return Result;
}

static void split(MemTransferInst &Copy) {
  const DataLayout &Layout = Copy.getDataLayout();
  const auto *Local = dyn_cast<AllocaInst>(Copy.getRawDest());
  if (!Local || Layout.getTypeAllocSize(Local->getAllocatedType()) > MaxBytes)
    return;
  Parts All = partsOf(Local->getAllocatedType(),
                      Copy.getLengthInBytes()->getZExtValue(), Layout);
  if (All.size() > MaxParts ||
      !all_of(make_first_range(All), [](Type *Ty) { return canHold(*Ty); }))
    return;
  IRBuilder<> Builder(&Copy);
  for (auto [Ty, Offset] : All) {
    Value *Distance = Builder.getInt64(Offset);
    LoadInst *Load = Builder.CreateAlignedLoad(
        Ty, Builder.CreateInBoundsPtrAdd(Copy.getRawSource(), Distance),
        commonAlignment(Copy.getSourceAlign().valueOrOne(), Offset));
    Load->setAAMetadata(
        Copy.getAAMetadata().adjustForAccess(Offset, Ty, Layout));
    Builder.CreateAlignedStore(
        Load, Builder.CreateInBoundsPtrAdd(Copy.getRawDest(), Distance),
        commonAlignment(Local->getAlign(), Offset));
  }
  Copy.eraseFromParent();
}

void splitCopies(Function &F) {
  for (PromotableAllocas Found(F);
       const MemTransferInst *Copy : Found.blockingCopies())
    split(const_cast<MemTransferInst &>(*Copy));
}

} // namespace salvor
