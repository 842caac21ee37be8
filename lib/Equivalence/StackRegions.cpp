//===- StackRegions.cpp - Parts of allocas and variables ------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Equivalence/StackRegions.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace salvor {

/// Offsets and sizes have at most this many bits, so sums cannot overflow.
constexpr unsigned MaxOffsetBits = 36;

BitRange fragmentOf(const DIVariable &Variable,
                    const DIExpression &Expression) {
  if (auto Fragment = Expression.getFragmentInfo())
    return {static_cast<int64_t>(Fragment->startInBits()),
            static_cast<int64_t>(Fragment->endInBits())};
  return {0, static_cast<int64_t>(Variable.getSizeInBits().value_or(0))};
}

std::optional<APInt> bitsOf(Constant &Whole, BitRange Bits,
                            const DataLayout &Layout) {
  if (Bits.empty())
    return std::nullopt;
  APInt Result(Bits.size(), 0);
  for (int64_t Done = 0; Done < Bits.size(); Done += 64) {
    auto *Word = dyn_cast_if_present<ConstantInt>(ConstantFoldLoadFromConst(
        &Whole,
        Type::getIntNTy(Whole.getContext(),
                        std::min<int64_t>(64, Bits.size() - Done)),
        APInt(64, (Bits.Begin + Done) / 8), Layout));
    if (!Word)
      return std::nullopt;
    Result.insertBits(Word->getValue(), Done);
  }
  return Result;
}

Region regionAt(Value *Pointer, std::optional<int64_t> Size,
                const DataLayout &Layout) {
  if (!Pointer || !Pointer->getType()->isPointerTy())
    return {};
  APInt Offset(Layout.getIndexTypeSizeInBits(Pointer->getType()), 0);
  Value *Base = Pointer->stripAndAccumulateConstantOffsets(
      Layout, Offset, /*AllowNonInbounds=*/true);
  if (isa<GetElementPtrInst, PHINode, SelectInst>(Base)) {
    Base = const_cast<Value *>(getUnderlyingObjectAggressive(Base));
    Size.reset();
  }
  if (!isa<AllocaInst, Argument>(Base))
    return {};
  if (!Size || !isUInt<MaxOffsetBits>(*Size) ||
      !Offset.isSignedIntN(MaxOffsetBits))
    return {Base};
  return {Base, BitRange{0, *Size} + (8 * Offset.getSExtValue())};
}

/// The \p Size bits at the address that \p Expression computes from \p Pointer,
/// if it adds a constant and then has only the operations \p Tail.
static Region regionOf(Value *Pointer, const DIExpression &Expression,
                       ArrayRef<uint64_t> Tail, int64_t Size,
                       const DataLayout &Layout) {
  int64_t Offset = 0;
  SmallVector<uint64_t, 4> Rest;
  if (!Expression.extractLeadingOffset(Offset, Rest) ||
      !isInt<MaxOffsetBits>(Offset))
    return {};
  ArrayRef<uint64_t> Last =
      ArrayRef(Rest).drop_back(Expression.isFragment() ? 3 : 0);
  if (Last != Tail)
    return {};
  Region Result = regionAt(Pointer, Size, Layout);
  return {Result.Base, Result.Bits + (8 * Offset)};
}

Region regionNamedBy(const DbgVariableRecord &R, int64_t Size,
                     const DataLayout &Layout) {
  if (R.isKillLocation())
    return {};
  Value *Pointer = R.getVariableLocationOp(0);
  if (R.hasArgList())
    return regionAt(Pointer, std::nullopt, Layout);
  static constexpr uint64_t IsValue = DW_OP_stack_value;
  const DIExpression &Expression = *R.getExpression();
  return regionOf(Pointer, Expression,
                  ArrayRef(&IsValue, Expression.isImplicit()), Size, Layout);
}

void forEachRegion(Value *Pointer, std::optional<int64_t> Size,
                   const DataLayout &Layout, function_ref<void(Region)> Visit) {
  if (Region Only = regionAt(Pointer, Size, Layout); Only.Base)
    return Visit(Only);
  if (!isa<PHINode, SelectInst>(getUnderlyingObject(Pointer)))
    return;
  SmallVector<const Value *, 4> Objects;
  getUnderlyingObjects(Pointer, Objects);
  for (const Value *Object : Objects)
    if (isa<AllocaInst, Argument>(Object))
      Visit({const_cast<Value *>(Object)});
}

static void forEachArgumentWrite(CallBase &Call,
                                 function_ref<void(Region)> Visit) {
  if (Call.isLifetimeStartOrEnd() || Call.onlyReadsMemory() ||
      Call.onlyAccessesInaccessibleMemory())
    return;
  for (auto [Index, Pointer] : enumerate(Call.args()))
    if (Pointer->getType()->isPointerTy() && !Call.onlyReadsMemory(Index))
      forEachRegion(Pointer, std::nullopt, Call.getDataLayout(), Visit);
}

void forEachWrite(Instruction &I, function_ref<void(Region)> Visit) {
  std::optional<int64_t> Size;
  if (auto *Store = dyn_cast<StoreInst>(&I)) {
    const DataLayout &Layout = I.getDataLayout();
    if (TypeSize Bits =
            Layout.getTypeStoreSizeInBits(Store->getValueOperand()->getType());
        Bits.isFixed())
      Size = Bits;
    forEachRegion(Store->getPointerOperand(), Size, Layout, Visit);
  } else if (auto *Fill = dyn_cast<MemIntrinsic>(&I)) {
    if (std::optional<APInt> Length = Fill->getLengthInBytes();
        Length && Length->isIntN(MaxOffsetBits))
      Size = 8 * Length->getZExtValue();
    forEachRegion(Fill->getRawDest(), Size, I.getDataLayout(), Visit);
  } else if (auto *Call = dyn_cast<CallBase>(&I)) {
    forEachArgumentWrite(*Call, Visit);
  }
}

std::optional<Home> homeOf(const DbgVariableRecord &R,
                           const DataLayout &Layout) {
  Value *Pointer = nullptr;
  const DIExpression *Expression = R.getExpression();
  ArrayRef<uint64_t> Tail;
  static constexpr uint64_t Deref = DW_OP_deref;
  if (R.isDbgAssign()) {
    // Only the record that is linked to the alloca is about all of it.
    auto *Slot = dyn_cast_if_present<AllocaInst>(R.getAddress());
    if (Slot &&
        Slot->getMetadata(LLVMContext::MD_DIAssignID) == R.getAssignID())
      Pointer = Slot;
    Expression = R.getAddressExpression();
  } else if (givesAddress(R) && !R.hasArgList()) {
    Pointer = R.getVariableLocationOp(0);
    Tail = R.isDbgValue() ? ArrayRef(Deref) : Tail;
  }
  if (!Pointer)
    return std::nullopt;
  BitRange Extent = fragmentOf(R);
  Region Where = regionOf(Pointer, *Expression, Tail, Extent.size(), Layout);
  if (!Where.Base || !Where.Bits.isExact() || Extent.empty())
    return std::nullopt;
  int64_t Shift = Extent.Begin - Where.Bits.Begin;
  if (auto *Slot = dyn_cast<AllocaInst>(Where.Base)) {
    std::optional<TypeSize> Size = Slot->getAllocationSizeInBits(Layout);
    if (!Slot->isStaticAlloca() || !Size || Size->isScalable())
      return std::nullopt;
    Extent = Extent & (BitRange{0, static_cast<int64_t>(*Size)} + Shift);
  }
  return Home{keyOf(R), Where.Base, Shift, Extent};
}

} // namespace salvor
