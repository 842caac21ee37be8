//===- Narrow.cpp - Narrowing casts ---------------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The low bits of a sum depend only on the low bits of its operands, so a tree
// of such arithmetic can be done at whichever width saves casts:
//
//   trunc(zext(a) + zext(b))   ->   a + b
//   zext(trunc(x) * trunc(y))  ->   (x * y) & 255
//
// The old tree is left to be salvaged, which keeps the bits that the new one
// does not compute.
//
//===----------------------------------------------------------------------===//

#include "Transforms/SimplifySteps.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace salvor {
namespace {

/// The most instructions in one tree.
constexpr unsigned MaxTree = 32;
constexpr int Impossible = 2 * MaxTree + 2;

/// Computes a tree at another width, agreeing on the bits that both have.
class Resizer {
public:
  Resizer(Type *Ty, const SimplifyQuery &Query)
      : Ty(Ty), Width(Ty->getScalarSizeInBits()), Query(Query) {}

  /// How many more casts there are once \p V is resized.
  int cost(Value *V);
  /// Builds what cost() has planned. \p User is where a new cast goes.
  Value *build(Value *V, Instruction &User);
  bool isPartOfTree(Value *V) const { return Tree.contains(V); }

private:
  bool canResize(Instruction &I) const;
  bool fits(Value *V, Instruction &Context, bool IsSigned) const;

  Type *Ty;
  unsigned Width;
  const SimplifyQuery &Query;
  SmallPtrSet<Value *, 8> Tree;
  unsigned Budget = MaxTree;
};

} // namespace

static bool isIntegerCast(const Value *V) {
  return isa<TruncInst, ZExtInst, SExtInst>(V);
}

/// Whether \p V survives being cut to the new width and extended again.
bool Resizer::fits(Value *V, Instruction &Context, bool IsSigned) const {
  if (IsSigned)
    return ComputeMaxSignificantBits(V, Query.DL, Query.AC, &Context,
                                     Query.DT) <= Width;
  return computeKnownBits(V, Query.getWithInstruction(&Context))
             .countMaxActiveBits() <= Width;
}

bool Resizer::canResize(Instruction &I) const {
  bool Narrows = Width < I.getType()->getScalarSizeInBits();
  auto ShiftsWithin = [&] {
    return computeKnownBits(I.getOperand(1), Query.getWithInstruction(&I))
        .getMaxValue()
        .ult(Width);
  };
  switch (I.getOpcode()) {
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Mul:
  case Instruction::And:
  case Instruction::Or:
  case Instruction::Xor:
  case Instruction::Select:
    return true;
  case Instruction::Shl:
    return Narrows ? ShiftsWithin() : isa<ConstantInt>(I.getOperand(1));
  case Instruction::LShr:
  case Instruction::AShr:
    return Narrows && ShiftsWithin() &&
           fits(I.getOperand(0), I, I.isArithmeticShift());
  case Instruction::UDiv:
  case Instruction::URem:
    return Narrows && isa<ConstantInt>(I.getOperand(1)) &&
           fits(I.getOperand(0), I, false) && fits(I.getOperand(1), I, false);
  case Instruction::PHI:
    // Nothing could describe the bits that a narrower phi does not carry.
    return Narrows && fits(&I, I, false) &&
           all_of(I.operand_values(), [&](Value *V) {
             auto *Extension = dyn_cast<ZExtInst>(V);
             return Extension ? Extension->getSrcTy() == Ty
                              : isa<ConstantInt>(V);
           });
  default:
    return false;
  }
}

static auto resizedOperands(Instruction &I) {
  return drop_begin(I.operands(), isa<SelectInst>(I));
}

int Resizer::cost(Value *V) {
  if (isa<Constant>(V))
    return isa<ConstantExpr>(V) ? Impossible : 0;
  auto *I = dyn_cast<Instruction>(V);
  if (I && isIntegerCast(I))
    return (I->getOperand(0)->getType() != Ty) - I->hasOneUse();
  if (!I || !I->hasOneUse() || !Budget || !canResize(*I))
    return 1;
  --Budget;
  int Total = 0;
  for (Value *Operand : resizedOperands(*I))
    Total += cost(Operand);
  if (Total > 1)
    return 1;
  Tree.insert(I);
  return Total;
}

Value *Resizer::build(Value *V, Instruction &User) {
  auto *I = dyn_cast<Instruction>(V);
  IRBuilder<> Builder(I && (isIntegerCast(I) || Tree.contains(I)) ? I : &User);
  if (I && isIntegerCast(I))
    return Builder.CreateIntCast(I->getOperand(0), Ty, isa<SExtInst>(I));
  if (!Tree.contains(V))
    return Builder.CreateZExtOrTrunc(V, Ty);

  Instruction *New = Builder.Insert(I->clone());
  New->mutateType(Ty);
  New->dropPoisonGeneratingAnnotations();
  New->takeName(I);
  for (Use &Operand : resizedOperands(*New))
    Operand = build(Operand, *New);
  return New;
}

/// Whether computing in \p To instead of \p From suits the target.
static bool isWelcome(Type *From, Type *To, const DataLayout &Layout) {
  auto IsCommon = [&](Type *Ty) {
    unsigned Width = Ty->getScalarSizeInBits();
    return Layout.isLegalInteger(Width) || is_contained({8U, 16U, 32U}, Width);
  };
  return To->isVectorTy() || IsCommon(To) || !IsCommon(From);
}

/// An extension of an extension, or null.
static Value *foldExtensions(CastInst &Outer, IRBuilder<> &Builder) {
  auto *Inner = dyn_cast<CastInst>(Outer.getOperand(0));
  if (!isa_and_nonnull<ZExtInst>(Inner) &&
      !(isa_and_nonnull<SExtInst>(Inner) && isa<SExtInst>(Outer)))
    return nullptr;
  return Builder.CreateCast(Inner->getOpcode(), Inner->getOperand(0),
                            Outer.getType());
}

/// Makes \p Wide, whose low bits are the operand of \p Extension, equal to it.
static Value *fillUpperBits(CastInst &Extension, Value *Wide,
                            const SimplifyQuery &Query) {
  IRBuilder<> Builder(&Extension);
  unsigned Width = Wide->getType()->getScalarSizeInBits();
  unsigned Low = Extension.getSrcTy()->getScalarSizeInBits();
  if (isa<ZExtInst>(Extension)) {
    APInt Mask = APInt::getLowBitsSet(Width, Low);
    return MaskedValueIsZero(Wide, ~Mask, Query.getWithInstruction(&Extension))
               ? Wide
               : Builder.CreateAnd(Wide, Mask);
  }
  if (ComputeMaxSignificantBits(Wide, Query.DL, Query.AC, &Extension,
                                Query.DT) <= Low)
    return Wide;
  return Builder.CreateAShr(Builder.CreateShl(Wide, Width - Low), Width - Low);
}

static Value *simplerCast(CastInst &Cast, const SimplifyQuery &Query) {
  Value *Source = Cast.getOperand(0);
  IRBuilder<> Builder(&Cast);
  Resizer Plan(Cast.getType(), Query);
  bool IsTruncation = isa<TruncInst>(Cast);
  if (IsTruncation && isIntegerCast(Source))
    return Plan.build(Source, Cast);
  if (!IsTruncation && isa<ZExtInst, SExtInst>(Source))
    return foldExtensions(Cast, Builder);
  if (!isWelcome(Cast.getSrcTy(), Cast.getType(), Query.DL))
    return nullptr;

  // Narrowing may move the cast. Widening has to pay for the upper bits.
  int Allowed = IsTruncation ? 1 : isa<ZExtInst>(Cast) ? 0 : -1;
  if (Plan.cost(Source) > Allowed ||
      !(Plan.isPartOfTree(Source) || isIntegerCast(Source)))
    return nullptr;
  Value *Resized = Plan.build(Source, Cast);
  return IsTruncation ? Resized : fillUpperBits(Cast, Resized, Query);
}

bool narrowCast(CastInst &Cast, const SimplifyQuery &Query) {
  Value *Simpler = simplerCast(Cast, Query);
  if (!Simpler)
    return false;
  Cast.replaceAllUsesWith(Simpler);
  Cast.eraseFromParent();
  return true;
}

} // namespace salvor
