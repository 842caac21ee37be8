//===- PromotableAllocas.cpp - The allocas whose every write can be seen --===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SourceModel/PromotableAllocas.h"
#include "Analysis/Graph.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/GlobalVariable.h"

using namespace llvm;

namespace salvor {

constexpr uint64_t MaxBytes = 4096;
constexpr unsigned MaxSlices = 64;

Constant *readConstant(const Value *Pointer, uint64_t Offset, Type *Ty,
                       const DataLayout &Layout) {
  const auto *Address = dyn_cast<Constant>(Pointer);
  return Address ? ConstantFoldLoadFromConstPtr(
                       const_cast<Constant *>(Address), Ty,
                       APInt(Layout.getIndexTypeSizeInBits(Pointer->getType()),
                             Offset),
                       Layout)
                 : nullptr;
}

PromotableAllocas::PromotableAllocas(const Function &F)
    : Layout(F.getDataLayout()) {
  for (const Instruction &I : F.getEntryBlock()) {
    const auto *Alloca = dyn_cast<AllocaInst>(&I);
    auto Size = Alloca ? Alloca->getAllocationSize(Layout) : std::nullopt;
    if (!Size || Size->isScalable() || !*Size || *Size > MaxBytes)
      continue;
    unsigned Index = All.size();
    All.push_back({Alloca, {0, static_cast<unsigned>(8 * *Size)}});
    All[Index].IsModelled = followUses(*Alloca, {Index, 0});
  }

  for (const MemTransferInst *Copy : Copies) {
    Local &L = All[Addresses.at(Copy->getRawDest()).Index];
    if (L.Cuts[1] <= 8 * 8 * MaxSlices)
      cutAtMembers(L, L.Alloca->getAllocatedType(), 0);
  }
  for (Local &L : All) {
    cutAtVariables(L);
    sort(L.Cuts);
    L.Cuts.erase(unique(L.Cuts), L.Cuts.end());
    L.IsModelled &= L.Cuts.size() <= MaxSlices + 1;
  }
  // Bytes that are copied from elsewhere have no instruction to stand for them.
  erase_if(Copies, [&](const MemTransferInst *Copy) {
    return !addressOf(Copy->getRawDest());
  });
  auto IsBlocking = [&](const MemTransferInst *Copy) {
    const Address *From = addressOf(Copy->getRawSource());
    const auto *Table =
        dyn_cast<GlobalVariable>(getUnderlyingObject(Copy->getRawSource()));
    return From ? From->Offset == None
                : !Table || !Table->isConstant() ||
                      !isa<Constant>(Copy->getRawSource());
  };
  copy_if(Copies, std::back_inserter(Blocking), IsBlocking);
  for (bool Changed = true; std::exchange(Changed, false);)
    for (const MemTransferInst *Copy : Copies)
      if (IsBlocking(Copy))
        Changed |= std::exchange(
            All[Addresses.at(Copy->getRawDest()).Index].IsModelled, false);
}

const PromotableAllocas::Address *
PromotableAllocas::addressOf(const Value *Pointer) const {
  auto It = Addresses.find(Pointer);
  return It != Addresses.end() && All[It->second.Index].IsModelled ? &It->second
                                                                   : nullptr;
}

/// A structured binding is a variable in a part of its alloca.
void PromotableAllocas::cutAtVariables(Local &L) {
  if (!L.IsModelled || !L.Alloca->getAllocatedType()->isAggregateType())
    return;
  for (const DbgVariableRecord *R :
       findDVRDeclares(const_cast<AllocaInst *>(L.Alloca))) {
    int64_t Offset = 0;
    uint64_t Size = R->getVariable()->getSizeInBits().value_or(0);
    if (R->getExpression()->extractIfOffset(Offset) && Offset >= 0 &&
        (8 * Offset) + Size <= L.Cuts[1])
      L.Cuts.append({static_cast<unsigned>(8 * Offset),
                     static_cast<unsigned>((8 * Offset) + Size)});
  }
}

void PromotableAllocas::cutAtMembers(Local &L, Type *Ty,
                                     uint64_t Offset) const {
  if (auto *Struct = dyn_cast<StructType>(Ty)) {
    for (auto [Member, Start] :
         zip(Struct->elements(),
             Layout.getStructLayout(Struct)->getMemberOffsets()))
      cutAtMembers(L, Member, Offset + Start);
  } else if (Ty->isArrayTy() && Ty->getArrayNumElements() <= MaxSlices / 4 &&
             !Ty->getArrayElementType()->isArrayTy()) {
    Type *Element = Ty->getArrayElementType();
    for (uint64_t Index : seq(Ty->getArrayNumElements()))
      cutAtMembers(L, Element,
                   Offset + (Index * Layout.getTypeAllocSize(Element)));
  } else {
    L.Cuts.push_back(8 * Offset);
    L.Cuts.push_back(8 * (Offset + Layout.getTypeStoreSize(Ty)));
  }
}

bool PromotableAllocas::addWrite(Address At, uint64_t Bytes) {
  SmallVectorImpl<unsigned> &Cuts = All[At.Index].Cuts;
  if (At.Offset == None || Bytes > MaxBytes || At.Offset + 8 * Bytes > Cuts[1])
    return false;
  if (At.Offset || 8 * Bytes != Cuts[1])
    Cuts.append({At.Offset, static_cast<unsigned>(At.Offset + (8 * Bytes))});
  return true;
}

bool PromotableAllocas::followUses(const Value &Pointer, Address At) {
  Addresses[&Pointer] = At;
  return all_of(Pointer.uses(), [&](const Use &U) {
    const auto *I = cast<Instruction>(U.getUser());
    if (I->isVolatile() || I->isAtomic())
      return false;
    if (isa<LoadInst>(I) || I->isLifetimeStartOrEnd())
      return true;
    if (const auto *Store = dyn_cast<StoreInst>(I)) {
      TypeSize Size = Layout.getTypeStoreSize(Store->getAccessType());
      return U.getOperandNo() == StoreInst::getPointerOperandIndex() &&
             !Size.isScalable() && addWrite(At, Size);
    }
    if (const auto *Member = dyn_cast<GetElementPtrInst>(I)) {
      APInt Distance(Layout.getIndexTypeSizeInBits(Member->getType()), 0);
      bool IsFixed = At.Offset != None &&
                     Member->accumulateConstantOffset(Layout, Distance) &&
                     Distance.ule(MaxBytes);
      return followUses(
          *Member,
          {At.Index, IsFixed
                         ? At.Offset + (8 * unsigned(Distance.getZExtValue()))
                         : None});
    }
    const auto *Bulk = dyn_cast<MemIntrinsic>(I);
    if (!Bulk || U.getOperandNo() != 0)
      return Bulk != nullptr;
    if (const auto *Copy = dyn_cast<MemTransferInst>(Bulk))
      Copies.push_back(Copy);
    const auto *Length = dyn_cast<ConstantInt>(Bulk->getLength());
    return Length && addWrite(At, Length->getZExtValue()) &&
           (isa<MemTransferInst>(Bulk) ||
            isa<ConstantInt>(Bulk->getOperand(1)));
  });
}

} // namespace salvor
