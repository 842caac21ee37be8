//===- PathValues.cpp - Values along a path -------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An instruction on the path is reduced to a constant, or to a value from
// before the path. What is known of those on the first edge comes from
// LazyValueInfo.
//
//===----------------------------------------------------------------------===//

#include "Transforms/PathValues.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/LazyValueInfo.h"
#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace salvor {

/// How many instructions before a load are searched for its value.
constexpr unsigned MaxScan = 12;
/// How many branches before the path are asked whether they imply a test.
constexpr unsigned MaxBranches = 3;

/// The step that computes \p V, or 0 if it comes from before the path.
size_t PathValues::definingStep(Value &V, size_t Step) const {
  auto *I = dyn_cast<Instruction>(&V);
  while (Step && (!I || I->getParent() != Path[Step]))
    --Step;
  return Step;
}

/// A value from before the path that \p V equals, or null.
Value *PathValues::onEntry(Value &V, size_t Step) {
  Step = definingStep(V, Step);
  if (!Step)
    return &V;
  if (!Budget)
    return nullptr;
  --Budget;
  return evaluate(cast<Instruction>(V), Step);
}

Constant *PathValues::constant(Value &V, size_t Step) {
  Value *Earlier = onEntry(V, Step);
  if (!Earlier || isa<Constant>(Earlier))
    return cast_or_null<Constant>(Earlier);
  if (Constant *Known = Ranges.getConstantOnEdge(Earlier, Path[0], Path[1]))
    return Known;
  auto *Test = dyn_cast<CmpInst>(Earlier);
  return Test ? compare(*Test, *Test->getOperand(0)) : nullptr;
}

ConstantRange PathValues::range(Value &V, size_t Step) {
  if (Value *Earlier = onEntry(V, Step))
    return Ranges.getConstantRangeOnEdge(Earlier, Path[0], Path[1]);
  const APInt *Right;
  auto *I = dyn_cast<BinaryOperator>(&V);
  if (I && Budget && match(I->getOperand(1), m_APInt(Right)))
    return range(*I->getOperand(0), definingStep(V, Step))
        .binaryOp(I->getOpcode(), *Right);
  return ConstantRange::getFull(V.getType()->getIntegerBitWidth());
}

Constant *PathValues::compare(CmpInst &Test, Value &Left) {
  return compare(Test, Left, *Test.getOperand(1));
}

Constant *PathValues::compare(CmpInst &Test, Value &Left, Value &Right) {
  const DataLayout &Layout = Test.getDataLayout();
  CmpInst::Predicate P = Test.getPredicate();
  if (&Left != Test.getOperand(0) || &Right != Test.getOperand(1))
    if (auto *Known = dyn_cast_or_null<Constant>(
            simplifyCmpInst(P, &Left, &Right, Layout)))
      return Known;
  if (!isa<ICmpInst>(Test) || Test.getType()->isVectorTy())
    return nullptr;
  if (auto *Limit = dyn_cast<Constant>(&Right))
    return Ranges.getPredicateOnEdge(P, &Left, Limit, Path[0], Path[1]);

  BasicBlock *From = Path[0], *To = Path[1];
  for (unsigned Count = 0; From && Count < MaxBranches; ++Count) {
    auto *Branch = dyn_cast<BranchInst>(From->getTerminator());
    if (Branch && !From->getUniqueSuccessor())
      if (std::optional<bool> Holds =
              isImpliedCondition(Branch->getCondition(), P, &Left, &Right,
                                 Layout, Branch->getSuccessor(0) == To))
        return ConstantInt::getBool(Test.getContext(), *Holds);
    To = std::exchange(From, From->getSinglePredecessor());
  }
  return nullptr;
}

Constant *PathValues::evaluateCompare(CmpInst &Test, size_t Step) {
  Value *Right = onEntry(*Test.getOperand(1), Step);
  if (!Right)
    return nullptr;
  if (Value *Left = onEntry(*Test.getOperand(0), Step))
    return compare(Test, *Left, *Right);
  auto *Limit = dyn_cast<ConstantInt>(Right);
  if (!Limit || Test.getType()->isVectorTy())
    return nullptr;
  ConstantRange Left = range(*Test.getOperand(0), Step);
  for (bool Holds : {true, false})
    if (Left.icmp(Holds ? Test.getPredicate() : Test.getInversePredicate(),
                  Limit->getValue()))
      return ConstantInt::getBool(Test.getContext(), Holds);
  return nullptr;
}

Value *PathValues::evaluateLoad(LoadInst &Load, size_t Step) {
  Value *Address = Load.getPointerOperand();
  if (!Load.isSimple() || Step != 1 ||
      (definingStep(*Address, Step) && !isa<PHINode>(Address)))
    return nullptr;
  BatchAAResults Batch(Aliases);
  Batch.disableDominatorTree();
  MemoryLocation Place = MemoryLocation::get(&Load);
  unsigned Scanned = 0;
  BasicBlock *Block = Path[1];
  BasicBlock::iterator Position = Load.getIterator();
  for (size_t Walked = 0; Block && Scanned < MaxScan; ++Walked) {
    if (Value *Held = findAvailablePtrLoadStore(
            Place, Load.getType(), /*AtLeastAtomic=*/false, Block, Position,
            MaxScan - Scanned, &Batch, nullptr, &Scanned)) {
      if (Held->getType() != Load.getType())
        return nullptr;
      return Walked ? Held : onEntry(*Held, Step);
    }
    if (Position != Block->begin())
      return nullptr;
    if (!Walked)
      Place.Ptr = Address->DoPHITranslation(Path[1], Path[0]);
    Block = Walked ? Block->getSinglePredecessor() : Path[0];
    if (Block)
      Position = Block->end();
  }
  return nullptr;
}

Value *PathValues::evaluate(Instruction &I, size_t Step) {
  if (auto *Phi = dyn_cast<PHINode>(&I))
    return onEntry(*Phi->getIncomingValueForBlock(Path[Step - 1]), Step - 1);
  if (auto *Test = dyn_cast<CmpInst>(&I))
    return evaluateCompare(*Test, Step);
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return evaluateLoad(*Load, Step);
  // If poison is frozen, any choice is right that all its uses agree on.
  if (isa<FreezeInst>(I)) {
    Constant *Frozen =
        I.hasOneUse() ? constant(*I.getOperand(0), Step) : nullptr;
    return isa_and_nonnull<ConstantInt>(Frozen) ? Frozen : nullptr;
  }

  Value *A, *B;
  bool IsOr = match(&I, m_LogicalOr(m_Value(A), m_Value(B)));
  if (IsOr || match(&I, m_LogicalAnd(m_Value(A), m_Value(B)))) {
    Constant *Decisive = ConstantInt::getBool(I.getType(), IsOr);
    Constant *First = constant(*A, Step);
    Constant *Second = First == Decisive ? First : constant(*B, Step);
    return Second == Decisive || First == Second ? Second : nullptr;
  }
  if (auto *Select = dyn_cast<SelectInst>(&I)) {
    auto *Taken =
        dyn_cast_or_null<ConstantInt>(constant(*Select->getCondition(), Step));
    return Taken ? onEntry(*I.getOperand(Taken->isOne() ? 1 : 2), Step)
                 : nullptr;
  }
  if (!isa<BinaryOperator, CastInst>(I))
    return nullptr;
  SmallVector<Constant *, 2> Operands;
  for (Value *Operand : I.operands())
    if (!Operands.emplace_back(constant(*Operand, Step)))
      return nullptr;
  return ConstantFoldInstOperands(&I, Operands, I.getDataLayout(), nullptr,
                                  /*AllowNonDeterministic=*/false);
}

} // namespace salvor
