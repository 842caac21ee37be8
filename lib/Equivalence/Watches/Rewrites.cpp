//===- Rewrites.cpp - Values that a pass changed under a record -----------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Equivalence/Watches/Rewrites.h"
#include "Equivalence/Watches/Redirects.h"
#include "salvor/Dwarf/Records.h"
#include "salvor/Term/Equality.h"
#include "salvor/Term/Lift.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace salvor {

/// How far below a record a computation is followed. It is twice as far as
/// InstCombine looks for bits that are not demanded.
constexpr unsigned MaxDepth = 12;

/// Whether a pass may rewrite \p V, or move its records.
static bool isAtRisk(const Value *V) {
  if (const auto *Member = dyn_cast_if_present<GetElementPtrInst>(V))
    return isa<PHINode, SelectInst>(Member->getPointerOperand());
  return isa_and_present<PHINode, SelectInst, BinaryOperator>(V) ||
         (isa_and_present<CastInst>(V) && V->getType()->isIntegerTy());
}

/// Whether a user of \p V is or may become a shift, which InstCombine can apply
/// to the values of a phi in place.
static bool isShifted(const Value &V) {
  return any_of(V.users(), [](const User *U) {
    const auto *Use = dyn_cast<BinaryOperator>(U);
    return Use && (Use->isShift() || Use->isIntDivRem() ||
                   Use->getOpcode() == Instruction::Mul ||
                   Use->getOperand(0) == Use->getOperand(1));
  });
}

/// InstCombine also changes the values of a phi that is just tested for zero.
static bool isOnlyTested(const PHINode &Phi) {
  return all_of(Phi.users(), [](const User *U) {
    return isa<ICmpInst>(U) ||
           (U->hasOneUse() && isa<ICmpInst>(U->user_back()));
  });
}

RewriteWatch::RewriteWatch(Function &F, const TrackedModule &Sources,
                           bool SeesThroughPhis)
    : F(F) {
  for (Instruction &I : instructions(F)) {
    for (DbgVariableRecord &R : filterDbgVars(I.getDbgRecordRange())) {
      if (Sources.ignoresRecordsOf(R.getVariable()))
        continue;
      auto Named = find_if(R.location_ops(), isAtRisk);
      if (Named == R.location_ops().end()) {
        if (any_of(R.location_ops(), IsaAndPresentPred<Instruction>))
          Records[&R] = nullptr;
        continue;
      }
      if (!Terms)
        Terms.emplace();
      Records[&R] = &All.emplace_back(
          R.getVariable(), R.getExpression(), termOf(R), *Named,
          isa<PHINode, SelectInst>(*Named), isShifted(**Named));
      Variables[R.getVariable()].push_back(&All.back());
    }
  }
  // Lifting adds leaves.
  for (size_t Index = 0; Index < Leaves.size(); ++Index) {
    auto *Phi = dyn_cast<PHINode>(Leaves[Index].Now);
    if (!Phi || !Phi->getType()->isIntegerTy())
      continue;
    // Constants are cheap to compare, and show an operation that was folded in.
    bool WatchesAll = SeesThroughPhis || isOnlyTested(*Phi) ||
                      (Phi->hasOneUser() && isShifted(*Phi));
    for (auto [From, V] : zip(Phi->blocks(), Phi->incoming_values()))
      if (Term Value =
              WatchesAll || isa<ConstantInt>(V) ? termOf(V, 0) : nullptr)
        Leaves[Index].Incoming.emplace_back(From, Value);
  }
}

Term RewriteWatch::termOf(const Value *V, unsigned Depth) {
  const DataLayout &Layout = F.getDataLayout();
  unsigned Width = V ? widthOf(V->getType(), Layout) : 0;
  if (!Width)
    return nullptr;
  if (auto It = Lifted.find(V); It != Lifted.end())
    return It->second;
  Term T = nullptr;
  if (isa<ConstantData>(V) || (isa<Instruction>(V) && Depth < MaxDepth))
    T = lift(*Terms, *V, Layout,
             [&](const Value *Operand) { return termOf(Operand, Depth + 1); });
  if (!T && !HasEnded && !isa<ConstantData>(V)) {
    T = Terms->opaque(Op::Anchor, Width, Leaves.size());
    Leaves.push_back({const_cast<Value *>(V), isa<PHINode>(V)});
  }
  return Lifted[V] = T;
}

Term RewriteWatch::termOf(const DbgVariableRecord &R) {
  SmallVector<Term, 2> Operands;
  for (const Value *V : R.location_ops())
    Operands.push_back(termOf(V, 0));
  return is_contained(Operands, nullptr)
             ? nullptr
             : readExpression(
                   *Terms, *R.getExpression(), Operands, 64, false,
                   R.getModule()->getDataLayout().getPointerSizeInBits());
}

/// \p T with what the pass may have known of its leaves.
Term RewriteWatch::withKnownBits(Term T) {
  return Terms->rewrite(T, [&](Term Part) -> std::optional<Term> {
    if (!Part->is(Op::Anchor))
      return std::nullopt;
    const Value *Input = Leaves[Part->payload()].Now;
    if (!Input || !Input->getType()->isIntegerTy())
      return Part;
    // Leaves that have become one value are one input.
    Term Whole = termOf(Input, 0);
    KnownBits Known = computeKnownBits(Input, F.getDataLayout());
    return Terms->binary(
        Op::Or, Terms->binary(Op::And, Whole, Terms->constant(~Known.Zero)),
        Terms->constant(Known.One));
  });
}

/// \p Test may hold only for a leaf that has changed, or a phi that is gone.
bool RewriteWatch::hasLeaf(Term T,
                           function_ref<bool(const Leaf &)> Test) const {
  return T && IsAnyLeafAffected && anySubterm(T, [&](Term Part) {
           return Part->is(Op::Anchor) && Test(Leaves[Part->payload()]);
         });
}

bool RewriteWatch::differs(Term Before, Term Now) {
  if (!Before || !Now || Now == Before)
    return false;
  unsigned Width = std::min(Now->width(), Before->width());
  Now = Terms->trunc(withKnownBits(Now), Width);
  Before = Terms->trunc(withKnownBits(Before), Width);
  return Now && Before && canDiffer(Now, Before);
}

/// A phi changes with any value that it takes, and so with other phis.
void RewriteWatch::findChangedPhis() {
  bool IsSpreading = false;
  for (Leaf &L : Leaves) {
    const auto *Phi = dyn_cast_if_present<PHINode>(L.Now);
    L.HasChanged =
        Phi && any_of(L.Incoming, [&](const auto &Edge) {
          int Index = Phi->getBasicBlockIndex(Edge.first);
          return Index >= 0 &&
                 differs(Edge.second, termOf(Phi->getIncomingValue(Index), 0));
        });
    // With constants for its values, it may have been simplified away at once.
    L.HasChanged |=
        !Phi && isa_and_present<ConstantInt, CastInst, CmpInst>(L.Now) &&
        any_of(L.Incoming,
               [](const auto &Edge) { return !Edge.second->is(Op::Constant); });
    IsSpreading |= L.HasChanged;
    IsAnyLeafAffected |= L.HasChanged || (L.IsPhi && !L.Now);
  }
  while (std::exchange(IsSpreading, false))
    for (Leaf &L : Leaves)
      if (!L.HasChanged && any_of(L.Incoming, [&](const auto &Edge) {
            return hasLeaf(Edge.second,
                           [](const Leaf &From) { return From.HasChanged; });
          }))
        IsSpreading = L.HasChanged = true;
}

bool RewriteWatch::hasChanged(const Watched &Before,
                              const DbgVariableRecord &R) {
  // A record is also salvaged when its value is sunk. A value that has been
  // folded into a phi may since have been shifted there.
  bool IsDetached =
      !Before.Named || R.getExpression() != Before.Expression ||
      (Before.IsShifted && !Before.NamesChoice && isa<PHINode>(Before.Named));
  if (IsDetached &&
      (Before.NamesChoice ||
       hasLeaf(Before.Value, [](const Leaf &L) { return L.IsPhi && !L.Now; })))
    return true;
  return hasLeaf(Before.Value, [](const Leaf &L) { return L.HasChanged; }) ||
         differs(Before.Value, termOf(R));
}

void RewriteWatch::end() {
  if (All.empty())
    return;
  HasEnded = true;
  Lifted.clear();
  // That is how a cycle of dead phis is deleted.
  for (Leaf &L : Leaves)
    if (isa_and_present<PoisonValue>(L.Now))
      L.Now = nullptr;
  for (auto [Index, L] : enumerate(Leaves))
    if (L.Now && !isa<ConstantData>(L.Now))
      Lifted.try_emplace(
          L.Now,
          Terms->opaque(Op::Anchor,
                        widthOf(L.Now->getType(), F.getDataLayout()), Index));
  findChangedPhis();
  for (Instruction &I : instructions(F)) {
    for (DbgVariableRecord &R : filterDbgVars(I.getDbgRecordRange())) {
      auto Own = Variables.find(R.getVariable());
      if (Own == Variables.end() || R.isKillLocation())
        continue;
      // A record that is new has been sunk, and is a copy of one of the old
      // ones.
      auto It = Records.find(&R);
      auto Changed = [&](const Watched *Before) {
        return Before && Before->Variable == R.getVariable() &&
               hasChanged(*Before, R);
      };
      if (It != Records.end()
              ? Changed(It->second)
              : any_of(R.location_ops(), IsaAndPresentPred<Instruction>) &&
                    all_of(Own->second, Changed))
        flagAsRedirected(R);
    }
  }
}

void flagUsesAfter(const Loop &L) {
  SmallVector<DbgVariableRecord *, 8> Records;
  for (BasicBlock *BB : L.blocks()) {
    for (Instruction &I : *BB) {
      Records.clear();
      findDbgUsers(&I, Records);
      for (DbgVariableRecord *R : Records)
        if (!L.contains(R->getParent()) && !isRedirected(*R->getDebugLoc()))
          flagAsRedirected(*R);
    }
  }
}

ExitWatch::ExitWatch(const Loop &L) {
  for (BasicBlock *BB : L.blocks())
    if (auto *Exit = dyn_cast<BranchInst>(BB->getTerminator());
        Exit && Exit->isConditional() && L.isLoopExiting(BB) &&
        !L.isLoopInvariant(Exit->getCondition()))
      Exits.emplace_back(Exit);
}

void ExitWatch::end(const Loop &L) const {
  auto LeavesAtOnce = [&](const Value *Handle) {
    const auto *Exit = cast_if_present<BranchInst>(Handle);
    if (!Exit || !L.isLoopInvariant(Exit->getCondition()))
      return false;
    const auto *Known = dyn_cast<ConstantInt>(Exit->getCondition());
    return !Known || !L.contains(Exit->getSuccessor(Known->isZero()));
  };
  if (none_of(Exits, LeavesAtOnce))
    return;
  // A loop with effects runs as often as it did.
  if (any_of(*L.getHeader(), [](const Instruction &I) {
        return I.mayHaveSideEffects() && !I.isLifetimeStartOrEnd();
      }))
    return;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB)
      for (DbgVariableRecord &R : filterDbgVars(I.getDbgRecordRange()))
        flagAsRedirected(R);
}

} // namespace salvor
