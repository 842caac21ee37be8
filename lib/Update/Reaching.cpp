//===- Reaching.cpp - The definition that reaches a position --------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A value that is right at the start of a block lies on every path there. So
// one path backwards supplies the candidates: the phis on it, and the
// definition that it ends at. Each is then checked against all paths, through
// the phis.
//
//===----------------------------------------------------------------------===//

#include "Update/Reaching.h"
#include "Update/Substitution.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace salvor {

/// How many edges the search for one value at one block follows.
constexpr unsigned MaxEdges = 4096;
/// How many records one may turn into, on the paths into its block.
constexpr unsigned MaxPaths = 16;
/// How many instructions and records a record may move up past.
constexpr unsigned MaxDistance = 64;

Value *lastDefinition(ArrayRef<Definition> Known, const BasicBlock &Block,
                      const Instruction *Position) {
  auto Precedes = [](const Instruction *A, const Instruction *B) {
    return !A || (B && A->comesBefore(B));
  };
  const Definition *Last = nullptr;
  for (const Definition &D : Known)
    if (D.Block == &Block && (!Position || Precedes(D.After, Position)) &&
        (!Last || Precedes(Last->After, D.After)))
      Last = &D;
  return Last ? Last->Value : nullptr;
}

namespace {

/// The search for an existing value that stands for one instruction at the
/// start of one block.
class Search {
public:
  Search(ArrayRef<Definition> Known, BasicBlock &Start)
      : Known(Known), Start(Start) {}

  Value *run();

private:
  bool isRight(Value &Candidate);

  ArrayRef<Definition> Known;
  BasicBlock &Start;
  unsigned Edges = 0;
};

class Rewriter {
public:
  explicit Rewriter(const Definitions &Originals)
      : Originals(Originals), Values(Originals.front().first->getDataLayout()) {
  }

  void rewrite(DbgVariableRecord &Record, unsigned &Paths);

private:
  Value *find(Value &V, const Instruction &Position);

  const Definitions &Originals;
  Substitution Values;
  DenseMap<std::pair<Value *, BasicBlock *>, Value *> AtStart;
};

} // namespace

bool Search::isRight(Value &Candidate) {
  // Each entry claims that a value is right at the start of a block.
  SmallSetVector<std::pair<Value *, BasicBlock *>, 16> Claims;
  Claims.insert({&Candidate, &Start});
  for (size_t Next = 0; Next < Claims.size(); ++Next) {
    auto [Claimed, Block] = Claims[Next];
    if (Block->isEntryBlock())
      return false;
    for (BasicBlock *From : predecessors(Block)) {
      if (++Edges > MaxEdges)
        return false;
      Value *V = Claimed->DoPHITranslation(Block, From);
      if (Value *Defined = lastDefinition(Known, *From)) {
        if (V != Defined && V != constantOnEdge(*Defined, *From, *Block))
          return false;
        continue;
      }
      auto *I = dyn_cast<Instruction>(V);
      if (I && I->getParent() == From && !isa<PHINode>(I))
        return false;
      Claims.insert({V, From});
    }
  }
  return true;
}

Value *Search::run() {
  Type *Ty = Known.front().Value->getType();
  SmallPtrSet<BasicBlock *, 16> Seen;
  SmallVector<BasicBlock *, 16> Pending{&Start};
  while (!Pending.empty() && Edges < MaxEdges) {
    BasicBlock *Block = Pending.pop_back_val();
    for (PHINode &Phi : Block->phis())
      if (Phi.getType() == Ty && isRight(Phi))
        return &Phi;
    for (BasicBlock *From : predecessors(Block)) {
      ++Edges;
      if (Value *Defined = lastDefinition(Known, *From)) {
        if (isRight(*Defined))
          return Defined;
        Value *Implied = constantOnEdge(*Defined, *From, *Block);
        return Implied && isRight(*Implied) ? Implied : nullptr;
      }
      if (Seen.insert(From).second)
        Pending.push_back(From);
    }
  }
  return nullptr;
}

Value *Rewriter::find(Value &V, const Instruction &Position) {
  auto It = Originals.find(dyn_cast<Instruction>(&V));
  if (It == Originals.end())
    return &V;
  auto &Block = const_cast<BasicBlock &>(*Position.getParent());
  if (Value *Near = lastDefinition(It->second, Block, &Position))
    return Near;
  auto [Cached, IsNew] = AtStart.try_emplace({&V, &Block});
  if (IsNew)
    Cached->second = Search(It->second, Block).run();
  return Cached->second;
}

/// Whether \p Record means the same at the end of its block's predecessors:
/// they lead nowhere else, and nothing on the way could be seen to run.
static bool canMoveUp(DbgVariableRecord &Record) {
  BasicBlock &Block = *Record.getParent();
  if (!Record.isDbgValue() || pred_empty(&Block) ||
      any_of(predecessors(&Block), [&](BasicBlock *From) {
        return From == &Block || !From->getSingleSuccessor() ||
               !isa<BranchInst>(From->back());
      }))
    return false;
  unsigned Distance = 0;
  for (Instruction &I : make_range(Block.getFirstNonPHIIt(), Block.end())) {
    for (DbgVariableRecord &Other : filterDbgVars(I.getDbgRecordRange())) {
      if (&Other == &Record)
        return true;
      if (++Distance > MaxDistance || variableOf(Other) == variableOf(Record))
        return false;
    }
    if (++Distance > MaxDistance || isa<CallBase>(I) ||
        !isSafeToSpeculativelyExecute(&I) ||
        is_contained(Record.location_ops(), &I))
      return false;
  }
  return false;
}

void Rewriter::rewrite(DbgVariableRecord &Record, unsigned &Paths) {
  BasicBlock &Block = *Record.getParent();
  auto Find = [&](Value &V) { return find(V, *Record.getInstruction()); };
  if (Values.rewrite(Record, Find))
    return;
  auto IsPhiHere = [&](Value *V) {
    return isa<PHINode>(V) && cast<PHINode>(V)->getParent() == &Block;
  };
  if (Block.hasNPredecessorsOrMore(Paths + 1) || !canMoveUp(Record) ||
      any_of(Record.location_ops(), IsPhiHere))
    return Values.rewriteOrKill(Record, Find);

  Paths -= pred_size(&Block);
  for (BasicBlock *From : predecessors(&Block)) {
    DbgVariableRecord *Copy = Record.clone();
    From->insertDbgRecordBefore(Copy, From->getTerminator()->getIterator());
    rewrite(*Copy, Paths);
  }
  Record.eraseFromParent();
}

void rewriteClonedRecords(const Definitions &Originals) {
  SmallVector<DbgVariableRecord *, 8> Users;
  for (Instruction *Original : Originals.keys())
    findDbgUsers(Original, Users);
  if (Users.empty())
    return;
  Rewriter Records(Originals);
  for (DbgVariableRecord *Record :
       SmallSetVector<DbgVariableRecord *, 8>(from_range, Users)) {
    unsigned Paths = MaxPaths;
    Records.rewrite(*Record, Paths);
  }
}

} // namespace salvor
