//===- CommonSubexpressions.cpp - Reusing known values --------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// One walk down the dominator tree, with tables of what the dominating blocks
// have computed, loaded and stored. Whatever may write memory starts a new
// epoch, as does a join; what was read from memory holds for one epoch.
//
// A replaced value is equal to its replacement, so its records just follow.
//
//===----------------------------------------------------------------------===//

#include "Transforms/SimplifySteps.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace salvor {
namespace {

/// How many users of a condition are searched for a branch.
constexpr unsigned MaxUsers = 8;

/// Compares instructions by what they compute.
struct SameValue : DenseMapInfo<Instruction *> {
  static unsigned getHashValue(const Instruction *I) {
    // A sum does not depend on the order of the operands.
    uintptr_t Hash = I->getOpcode() + uintptr_t(I->getType());
    for (const Value *Operand : I->operand_values())
      Hash += densemap::detail::mix(uintptr_t(Operand));
    return densemap::detail::mix(Hash);
  }

  static bool isEqual(const Instruction *A, const Instruction *B) {
    if (A == B)
      return true;
    for (const Instruction *Marker : {getEmptyKey(), getTombstoneKey()})
      if (A == Marker || B == Marker)
        return false;
    if (A->getOpcode() != B->getOpcode())
      return false;
    if (A->isIdenticalToWhenDefined(B))
      return true;
    if (!isa<BinaryOperator, CmpInst>(A) ||
        A->getOperand(0) != B->getOperand(1) ||
        A->getOperand(1) != B->getOperand(0))
      return false;
    const auto *Compare = dyn_cast<CmpInst>(A);
    return Compare ? Compare->getSwappedPredicate() ==
                         cast<CmpInst>(B)->getPredicate()
                   : A->isCommutative();
  }
};

/// An instruction that has been passed, and the epoch just after it.
struct Fact {
  Instruction *Source = nullptr;
  unsigned Epoch = 0;
};

class Eliminator {
public:
  explicit Eliminator(const SimplifyQuery &Query) : Query(Query) {}

  bool run();

private:
  Constant *knownCondition(Value *V) const;
  void useKnownConditions(Instruction &I);
  void visit(Instruction &I);
  void visitLoad(LoadInst &Load);
  void visitStore(StoreInst &Store);
  void visitPure(Instruction &I);
  Instruction *lastAccess(Value *Address, Type *Ty);
  bool dominatesHere(const Fact &F) const {
    return F.Source && Query.DT->dominates(F.Source->getParent(), Current);
  }
  void replace(Instruction &I, Value *By);

  const SimplifyQuery &Query;
  // A fact from a block that does not dominate the current one is out of scope
  // for good, since the walk has left that subtree.
  DenseMap<Instruction *, Fact, SameValue> Computed;
  DenseMap<Value *, SmallVector<Fact, 1>> Accessed;
  BasicBlock *Current = nullptr;
  unsigned Epoch = 0;
  unsigned LastEpoch = 0;
  bool Changed = false;
};

} // namespace

/// Whether the result of \p I depends only on its operands and on memory.
static bool isFunctionOfOperands(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallInst>(&I))
    return Call->onlyReadsMemory() && !Call->isConvergent() &&
           !Call->isStrictFP() && !Call->isMustTailCall() &&
           !Call->cannotMerge() && !Call->getType()->isVoidTy() &&
           !Call->getType()->isTokenTy() &&
           // A coroutine may resume on a thread with other thread-locals.
           !Call->getFunction()->isPresplitCoroutine();
  return isa<UnaryOperator, BinaryOperator, CastInst, CmpInst, SelectInst,
             GetElementPtrInst, ExtractElementInst, InsertElementInst,
             ShuffleVectorInst, ExtractValueInst, InsertValueInst, FreezeInst>(
      I);
}

void Eliminator::replace(Instruction &I, Value *By) {
  Changed = true;
  I.replaceAllUsesWith(By);
  if (isInstructionTriviallyDead(&I, Query.TLI))
    I.eraseFromParent();
}

/// The value of \p V, if the current block lies behind an edge that tests it.
Constant *Eliminator::knownCondition(Value *V) const {
  unsigned Budget = MaxUsers;
  for (User *U : V->users()) {
    if (!Budget--)
      break;
    auto *Branch = dyn_cast<BranchInst>(U);
    if (!Branch || Branch->getParent() == Current)
      continue;
    for (auto [Index, Arm] : enumerate(successors(Branch->getParent())))
      if (Arm->getSinglePredecessor() && Query.DT->dominates(Arm, Current))
        return ConstantInt::getBool(V->getContext(), Index == 0);
  }
  return nullptr;
}

void Eliminator::useKnownConditions(Instruction &I) {
  for (Use &Operand : I.operands())
    if (Operand->getType()->isIntegerTy(1) && !isa<Constant>(Operand) &&
        !Operand->hasOneUse())
      if (Constant *Known = knownCondition(Operand)) {
        Operand = Known;
        Changed = true;
      }
}

/// The last access of \p Address in this epoch, if it had the type \p Ty.
Instruction *Eliminator::lastAccess(Value *Address, Type *Ty) {
  auto &Facts = Accessed[Address];
  while (!Facts.empty() && !dominatesHere(Facts.back()))
    Facts.pop_back();
  if (Facts.empty() || Facts.back().Epoch != Epoch ||
      getLoadStoreType(Facts.back().Source) != Ty)
    return nullptr;
  return Facts.back().Source;
}

static Value *contentsAfter(Instruction &Access) {
  auto *Store = dyn_cast<StoreInst>(&Access);
  return Store ? Store->getValueOperand() : &Access;
}

void Eliminator::visitLoad(LoadInst &Load) {
  Instruction *Last = lastAccess(Load.getPointerOperand(), Load.getType());
  if (!Last)
    return Accessed[Load.getPointerOperand()].push_back({&Load, Epoch});
  if (isa<LoadInst>(Last))
    combineMetadataForCSE(Last, &Load, /*DoesKMove=*/false);
  replace(Load, contentsAfter(*Last));
}

void Eliminator::visitStore(StoreInst &Store) {
  Value *Stored = Store.getValueOperand();
  Instruction *Last = lastAccess(Store.getPointerOperand(), Stored->getType());
  if (Last && contentsAfter(*Last) == Stored) {
    Changed = true;
    Store.eraseFromParent();
    return;
  }
  Epoch = ++LastEpoch;
  Accessed[Store.getPointerOperand()].push_back({&Store, Epoch});
}

void Eliminator::visitPure(Instruction &I) {
  Fact &Earlier = Computed[&I];
  if (!dominatesHere(Earlier) ||
      (Earlier.Epoch != Epoch && I.mayReadFromMemory())) {
    Earlier = {&I, Epoch};
    return;
  }
  Instruction *Kept = Earlier.Source;
  Kept->andIRFlags(&I);
  combineMetadataForCSE(Kept, &I, /*DoesKMove=*/false);
  replace(I, Kept);
}

void Eliminator::visit(Instruction &I) {
  if (!isa<PHINode>(I))
    useKnownConditions(I);
  if (!I.use_empty())
    if (Value *Simpler =
            simplifyInstruction(&I, Query.getWithInstruction(&I))) {
      if (I.mayWriteToMemory())
        Epoch = ++LastEpoch;
      return replace(I, Simpler);
    }
  if (auto *Load = dyn_cast<LoadInst>(&I); Load && Load->isSimple())
    return visitLoad(*Load);
  if (auto *Store = dyn_cast<StoreInst>(&I); Store && Store->isSimple())
    return visitStore(*Store);
  if (isFunctionOfOperands(I))
    return visitPure(I);
  if (I.mayWriteToMemory() && !isa<AssumeInst, NoAliasScopeDeclInst>(I))
    Epoch = ++LastEpoch;
}

bool Eliminator::run() {
  Query.DT->updateDFSNumbers();
  SmallVector<std::pair<const DomTreeNode *, unsigned>, 16> Pending{
      {Query.DT->getRootNode(), 0}};
  while (!Pending.empty()) {
    auto [Node, Inherited] = Pending.pop_back_val();
    Current = Node->getBlock();
    Epoch = Current->getUniquePredecessor() ? Inherited : ++LastEpoch;
    for (Instruction &I : make_early_inc_range(*Current))
      visit(I);
    for (const DomTreeNode *Child : reverse(Node->children()))
      Pending.emplace_back(Child, Epoch);
  }
  return Changed;
}

bool eliminateCommonSubexpressions(const SimplifyQuery &Query) {
  return Eliminator(Query).run();
}

} // namespace salvor
