//===- Sink.cpp - Sinking common instructions -----------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A row is one like instruction from each predecessor of a join: the incoming
// values of a phi, or the last effect of each. It becomes one instruction in
// the join, with a phi for the operand in which they differ:
//
//   phi(a + 1, b + 1)                ->   phi(a, b) + 1
//   *p = a in one, *p = b in other   ->   *p = phi(a, b)
//
// The new phi is the next row. A row is sunk if that ends in at most one phi.
//
//===----------------------------------------------------------------------===//

#include "Transforms/MergeSteps.h"
#include "salvor/Update/Locations.h"
#include "salvor/Update/Motion.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/DomTreeUpdater.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace salvor {
namespace {

/// How many rows below one are looked at to see whether they sink too.
constexpr unsigned MaxDepth = 4;
/// How many phis of a join, and how many groups of predecessors, are tried.
constexpr unsigned MaxTries = 32;

/// Finding an edge in a phi takes time in proportion to the edges.
constexpr unsigned MaxPredecessors = 256;

using Row = SmallVector<Instruction *, 4>;

/// Sinks into a join from some of its predecessors, the arms.
class Sinker {
public:
  Sinker(BasicBlock &Join, ArrayRef<BasicBlock *> Arms)
      : Join(Join), Arms(Arms) {}

  /// A row that is legal and worth sinking, or an empty one.
  Row findRow() const;
  void sink(const Row &R, const DominatorTree &Dominators) const;

private:
  bool isWorthwhile(const Row &R) const;
  bool isMovable(ArrayRef<Value *> Values, const Row &Users) const;
  std::optional<unsigned> newPhis(const Row &R, unsigned Depth) const;
  PHINode *findPhi(ArrayRef<Value *> Values) const;

  BasicBlock &Join;
  ArrayRef<BasicBlock *> Arms;
};

} // namespace

static SmallVector<Value *, 4> column(const Row &R, unsigned Operand) {
  return map_to_vector<4>(
      R, [&](Instruction *I) { return I->getOperand(Operand); });
}

static Row asRow(ArrayRef<Value *> Values) {
  return map_to_vector<4>(Values, CastTo<Instruction>);
}

static bool areAlike(const Instruction &A, const Instruction &B) {
  const auto *Call = dyn_cast<CallInst>(&A);
  return A.isSameOperationAs(&B, Instruction::CompareUsingIntersectedAttrs) &&
         (!Call ||
          Call->getCalledFunction() == cast<CallInst>(B).getCalledFunction());
}

/// The last instruction of \p Arm that has an effect or reads memory.
static Instruction *lastEffect(BasicBlock &Arm) {
  unsigned Budget = MergeWindow;
  for (Instruction &I : drop_begin(reverse(Arm))) {
    if (I.mayHaveSideEffects() || I.mayReadFromMemory() ||
        isa<CallBase, AllocaInst>(I) || I.isIntDivRem())
      return &I;
    if (!--Budget)
      break;
  }
  return nullptr;
}

/// Whether \p I may move to the end of its block, once \p User is gone.
static bool reachesEnd(Instruction &I, const Instruction *User) {
  if (I.mayHaveSideEffects() || isa<CallBase>(I))
    return lastEffect(*I.getParent()) == &I ||
           (User && I.getNextNode() == User);
  if (!I.mayReadFromMemory())
    return true;
  unsigned Budget = MergeWindow;
  for (Instruction *Next = I.getNextNode(); Next; Next = Next->getNextNode())
    if (!Budget-- ||
        (Next != User && (Next->mayWriteToMemory() || isa<CallBase>(Next))))
      return false;
  return true;
}

/// Whether a phi in this operand is legal and leaves later passes no worse off.
static bool mayVary(const Instruction &I, unsigned Operand) {
  const Value *V = I.getOperand(Operand);
  if (V->getType()->isTokenTy() || !canReplaceOperandWithVariable(&I, Operand))
    return false;
  if (isa<Constant>(V) && Operand == 1 && I.isIntDivRem())
    return false;
  // A stack slot whose address goes through a phi cannot become a register.
  return isa<CallInst>(I)
             ? !isa<IntrinsicInst>(I) || !V->getType()->isPointerTy()
             : !isa<AllocaInst>(V->stripInBoundsConstantOffsets());
}

/// Whether \p Values are a row whose only users are \p Users, if it is given.
bool Sinker::isMovable(ArrayRef<Value *> Values, const Row &Users) const {
  auto *First = dyn_cast<Instruction>(Values.front());
  for (auto [Index, V] : enumerate(Values)) {
    auto *I = dyn_cast<Instruction>(V);
    if (!I || I->getParent() != Arms[Index] || !areAlike(*First, *I) ||
        I->hasNUsesOrMore(2) || !isMergeable(*I) ||
        !reachesEnd(*I, Users.empty() ? nullptr : Users[Index]))
      return false;
  }
  return true;
}

PHINode *Sinker::findPhi(ArrayRef<Value *> Values) const {
  unsigned Budget = MaxTries;
  for (PHINode &Phi : Join.phis()) {
    if (all_of(zip_equal(Arms, Values), [&](auto Edge) {
          auto [Arm, V] = Edge;
          return Phi.getIncomingValueForBlock(Arm) == V;
        }))
      return &Phi;
    if (!--Budget)
      break;
  }
  return nullptr;
}

/// How many phis are left of \p R and the rows below it, if it can be sunk.
std::optional<unsigned> Sinker::newPhis(const Row &R, unsigned Depth) const {
  unsigned Total = 0;
  for (unsigned Operand = 0; Operand < R[0]->getNumOperands(); ++Operand) {
    auto Values = column(R, Operand);
    if (all_equal(Values))
      continue;
    if (!all_of(R, [&](Instruction *I) { return mayVary(*I, Operand); }))
      return std::nullopt;
    bool Vanishes =
        findPhi(Values) || (Depth < MaxDepth && isMovable(Values, R) &&
                            newPhis(asRow(Values), Depth + 1) == 0U);
    Total += !Vanishes;
  }
  return Total;
}

bool Sinker::isWorthwhile(const Row &R) const {
  SmallVector<Value *, 4> Values(R.begin(), R.end());
  if (is_contained(Values, nullptr) || !isMovable(Values, {}))
    return false;
  if (any_of(R, [](Instruction *I) { return !I->use_empty(); }) &&
      !findPhi(Values))
    return false;
  std::optional<unsigned> Phis = newPhis(R, 0);
  return Phis && *Phis <= 1;
}

Row Sinker::findRow() const {
  Row R =
      map_to_vector<4>(Arms, [](BasicBlock *Arm) { return lastEffect(*Arm); });
  if (isWorthwhile(R))
    return R;
  unsigned Budget = MaxTries;
  for (PHINode &Phi : Join.phis()) {
    for (auto [I, Arm] : zip_equal(R, Arms))
      I = dyn_cast<Instruction>(Phi.getIncomingValueForBlock(Arm));
    if (isWorthwhile(R))
      return R;
    if (!--Budget)
      break;
  }
  return {};
}

void Sinker::sink(const Row &R, const DominatorTree &Dominators) const {
  SmallVector<Value *, 4> Operands;
  for (unsigned Operand = 0; Operand < R[0]->getNumOperands(); ++Operand) {
    auto Values = column(R, Operand);
    Value *Merged = all_equal(Values) ? Values[0] : findPhi(Values);
    if (!Merged) {
      PHINode *Phi = PHINode::Create(Values[0]->getType(), Arms.size(),
                                     Values[0]->getName(), Join.begin());
      for (auto [Arm, V] : zip_equal(Arms, Values))
        Phi->addIncoming(V, Arm);
      Merged = Phi;
    }
    Operands.push_back(Merged);
  }
  sinkCommon(R, Operands, Join, Dominators);
}

/// Sinks from all predecessors of \p Join, which are \p Arms.
static bool sinkAll(BasicBlock &Join, ArrayRef<BasicBlock *> Arms,
                    const DominatorTree &Dominators) {
  Sinker S(Join, Arms);
  bool Changed = false;
  for (Row R; !(R = S.findRow()).empty(); Changed = true)
    S.sink(R, Dominators);
  return Changed;
}

/// Gives \p Arms a join of their own, if they have something to sink into it.
static bool sinkSome(BasicBlock &Join, ArrayRef<BasicBlock *> Arms,
                     DominatorTree &Dominators) {
  if (Arms.size() < 2 || Join.hasNPredecessors(Arms.size()))
    return false;
  // Arithmetic alone is not worth another branch.
  Row R = Sinker(Join, Arms).findRow();
  if (R.empty() || R[0] != lastEffect(*Arms[0]))
    return false;
  DomTreeUpdater Updater(Dominators, DomTreeUpdater::UpdateStrategy::Eager);
  BasicBlock *Shared = SplitBlockPredecessors(&Join, Arms, ".sink", &Updater);
  setMergedLocation(*Shared->getTerminator(),
                    map_to_vector<4>(Arms, [](const BasicBlock *Arm) {
                      return Arm->getTerminator();
                    }));
  sinkAll(*Shared, Arms, Dominators);
  return true;
}

/// Whether two arms are worth picking out of many for their last effects. Calls
/// with different arguments are not: a backtrace could no longer tell them
/// apart, and little code is saved.
static bool belongTogether(const Instruction &A, const Instruction &B) {
  return isa<CallBase>(A) ? A.isIdenticalToWhenDefined(&B) : areAlike(A, B);
}

bool sinkFromPredecessors(BasicBlock &Join, DominatorTree &Dominators) {
  if (!Join.hasNPredecessorsOrMore(2) ||
      Join.hasNPredecessorsOrMore(MaxPredecessors))
    return false;
  // In a loop's header, one operand would name the values of two iterations.
  SmallVector<BasicBlock *, 4> Arms;
  for (BasicBlock *From : predecessors(&Join)) {
    const auto *Branch = dyn_cast<BranchInst>(From->getTerminator());
    if (Branch && Branch->isUnconditional() &&
        !Dominators.dominates(&Join, From))
      Arms.push_back(From);
  }
  if (Arms.size() < 2)
    return false;
  bool Changed =
      Join.hasNPredecessors(Arms.size()) && sinkAll(Join, Arms, Dominators);
  if (sinkSome(Join, Arms, Dominators))
    return true;

  // The arms that end like the first one, then those like the next, and so on.
  for (unsigned Try = 0; Try < MaxTries && Arms.size() > 1; ++Try) {
    Instruction *Model = lastEffect(*Arms.front());
    auto *Rest =
        std::partition(Arms.begin() + 1, Arms.end(), [&](BasicBlock *Arm) {
          Instruction *Last = lastEffect(*Arm);
          return Model && Last && belongTogether(*Model, *Last);
        });
    Changed |= sinkSome(Join, ArrayRef(Arms.begin(), Rest), Dominators);
    Arms.erase(Arms.begin(), Rest);
  }
  return Changed;
}

} // namespace salvor
