//===- Liveness.cpp - Where the program itself needs a value --------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "KeepVariables/Liveness.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace salvor {

bool canHold(const Type &Ty) {
  if (Ty.isPointerTy())
    return !Ty.getPointerAddressSpace();
  if (isa<FixedVectorType>(Ty))
    return is_contained({64U, 128U, 256U},
                        Ty.getPrimitiveSizeInBits().getFixedValue());
  return Ty.isFloatTy() || Ty.isDoubleTy() ||
         (Ty.isIntegerTy() &&
          (Ty.getIntegerBitWidth() <= 64 || Ty.isIntegerTy(128)));
}

const BasicBlock &definingBlock(const Value &V) {
  const auto *I = dyn_cast<Instruction>(&V);
  return I ? *I->getParent() : cast<Argument>(V).getParent()->getEntryBlock();
}

LiveRange::LiveRange(const Value &V)
    : Definition(&definingBlock(V)),
      In(Definition->getParent()->getMaxBlockNumber()), Out(In.size()) {}

void LiveRange::addEntry(const BasicBlock &BB) {
  for (SmallVector<const BasicBlock *, 16> Pending{&BB}; !Pending.empty();) {
    const BasicBlock *Next = Pending.pop_back_val();
    if (Next == Definition || isLiveIn(*Next))
      continue;
    In.set(Next->getNumber());
    for (const BasicBlock *From : predecessors(Next)) {
      Out.set(From->getNumber());
      Pending.push_back(From);
    }
  }
}

void LiveRange::add(Demand D) {
  auto [It, IsNew] = Last.try_emplace(D.At->getParent(), D);
  if (IsNew)
    addEntry(*D.At->getParent());
  else if (D.covers(It->second))
    It->second = D;
}

const Demand *LiveRange::lastIn(const BasicBlock &BB) const {
  auto It = Last.find(&BB);
  return It == Last.end() ? nullptr : &It->second;
}

bool LiveRange::covers(Demand D) const {
  const Demand *Own = lastIn(*D.At->getParent());
  return isLiveOut(*D.At->getParent()) || (Own && Own->covers(D));
}

BitVector LiveRange::blocks() const {
  BitVector Result = In;
  return Result.set(Definition->getNumber());
}

Liveness::Liveness(Function &F) {
  for (const Instruction &I : instructions(F))
    if (I.mayHaveSideEffects() || I.isTerminator() || I.isEHPad())
      makeUseful(I);
}

void Liveness::makeUseful(const Value &V) {
  for (SmallVector<const Value *, 16> Pending{&V}; !Pending.empty();) {
    const Value *Next = Pending.pop_back_val();
    const auto *I = dyn_cast<Instruction>(Next);
    if (!isa<Instruction, Argument>(Next) || !Useful.insert(Next).second || !I)
      continue;
    for (const Value *Operand : I->operands()) {
      Ranges.erase(Operand);
      Pending.push_back(Operand);
    }
  }
}

const LiveRange &Liveness::rangeOf(Value &V) {
  auto [It, IsNew] = Ranges.try_emplace(&V, V);
  LiveRange &Range = It->second;
  if (!IsNew)
    return Range;
  for (const Use &U : V.uses()) {
    auto *User = cast<Instruction>(U.getUser());
    if (!isUseful(*User))
      continue;
    if (auto *Phi = dyn_cast<PHINode>(User))
      Range.add({Phi->getIncomingBlock(U)->getTerminator(), true});
    else
      Range.add({User, false});
  }
  return Range;
}

} // namespace salvor
