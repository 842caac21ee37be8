//===- Reaching.cpp - The records that reach each call --------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// This follows LLVM's LiveDebugValues: a variable has a value at a join if all
// edges agree on it, or if a phi that exists merges what they say.
//
//===----------------------------------------------------------------------===//

#include "Meter.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace salvor::meter {

using Records = SmallVector<const DbgVariableRecord *, 4>;

/// After this many changes, a block's entry is taken to have no value.
constexpr unsigned MaxChanges = 8;

static bool operator==(const Description &A, const Description &B) {
  return A.Operands == B.Operands &&
         (A.Record && B.Record
              ? A.Record->getExpression() == B.Record->getExpression()
              : A.Record == B.Record);
}

namespace {

/// The flow of one fragment of one variable.
class Flow {
public:
  Flow(ArrayRef<BasicBlock *> Order, const Records &All,
       const DbgVariableRecord &Sample);

  Description at(const Instruction &I) const;

private:
  Description meaning(const DbgVariableRecord &Record) const;
  Description join(BasicBlock &Block) const;

  struct State {
    Description In, Out;
    unsigned Changes = 0;
  };
  const DIExpression &Fragment;
  DenseMap<const BasicBlock *, Records> InBlock;
  DenseMap<const BasicBlock *, State> States;
};

} // namespace

Description Flow::meaning(const DbgVariableRecord &Record) const {
  if (Record.isKillLocation() ||
      Record.getFragment() != Fragment.getFragmentInfo())
    return {};
  Description Result{&Record, {}};
  for (unsigned I = 0; I < Record.getNumVariableLocationOps(); ++I)
    Result.Operands.push_back(Record.getVariableLocationOp(I));
  return Result;
}

Description Flow::join(BasicBlock &Block) const {
  SmallVector<std::pair<BasicBlock *, const Description *>, 4> Edges;
  for (BasicBlock *From : predecessors(&Block))
    if (auto It = States.find(From); It != States.end())
      Edges.emplace_back(From, &It->second.Out);
  Description Result = Edges.empty() ? Description() : *Edges[0].second;
  for (auto [From, Out] : Edges)
    if (!Out->Record ||
        Out->Record->getExpression() != Result.Record->getExpression() ||
        Out->Operands.size() != Result.Operands.size())
      return {};
  for (auto [Index, Operand] : enumerate(Result.Operands)) {
    if (all_of(Edges,
               [&](auto E) { return E.second->Operands[Index] == Operand; }))
      continue;
    auto Phi = find_if(Block.phis(), [&](PHINode &Candidate) {
      return all_of(Edges, [&](auto E) {
        return Candidate.getIncomingValueForBlock(E.first) ==
               E.second->Operands[Index];
      });
    });
    if (Phi == Block.phis().end())
      return {};
    Operand = &*Phi;
  }
  return Result;
}

Flow::Flow(ArrayRef<BasicBlock *> Order, const Records &All,
           const DbgVariableRecord &Sample)
    : Fragment(*Sample.getExpression()) {
  for (const DbgVariableRecord *Record : All)
    if (Fragment.fragmentsOverlap(Record->getExpression()))
      InBlock[Record->getParent()].push_back(Record);
  for (bool Changed = true; std::exchange(Changed, false);) {
    for (BasicBlock *Block : Order) {
      Description In = join(*Block);
      State &S = States[Block];
      if (S.Changes >= MaxChanges)
        In = {};
      if (S.Changes && In == S.In)
        continue;
      auto Own = InBlock.find(Block);
      S = {In, Own == InBlock.end() ? In : meaning(*Own->second.back()),
           S.Changes + 1};
      Changed = true;
    }
  }
}

Description Flow::at(const Instruction &I) const {
  for (const DbgVariableRecord *Record : reverse(InBlock.lookup(I.getParent())))
    if (!I.comesBefore(Record->getInstruction()))
      return meaning(*Record);
  return States.lookup(I.getParent()).In;
}

/// Whether a debugger offers the variable in one of the frames at \p Location.
static bool isInScope(const DbgVariableRecord &Record,
                      const DILocation *Location) {
  const DILocation *Instance = Record.getDebugLoc().getInlinedAt();
  while (Location && Location->getInlinedAt() != Instance)
    Location = Location->getInlinedAt();
  const DIScope *Wanted =
      Record.getVariable()->getScope()->getNonLexicalBlockFileScope();
  const DIScope *Scope = Location ? Location->getScope() : nullptr;
  while (Scope != Wanted && isa_and_nonnull<DILexicalBlockBase>(Scope))
    Scope = Scope->getScope();
  return Scope == Wanted;
}

DescriptionsAtCalls describeCalls(Function &F, ArrayRef<CallBase *> Calls) {
  MapVector<DebugVariable, Records> Variables;
  for (Instruction &I : instructions(F))
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
      Variables[DebugVariableAggregate(&Record)].push_back(&Record);
  SmallVector<BasicBlock *> Order =
      to_vector(ReversePostOrderTraversal<Function *>(&F));
  DominatorTree Dominators(F);
  DescriptionsAtCalls Result;
  for (auto &[Variable, All] : Variables) {
    auto Users = filter_to_vector(Calls, [&](CallBase *Call) {
      return isInScope(*All[0], Call->getDebugLoc()) &&
             Dominators.isReachableFromEntry(Call->getParent());
    });
    DenseSet<DebugVariable> Seen;
    for (const DbgVariableRecord *Sample : All) {
      if (Users.empty() || !Seen.insert(DebugVariable(Sample)).second)
        continue;
      Flow Fragment(Order, All, *Sample);
      // A variable in a stack slot is there throughout the function.
      bool IsInSlot = Sample->isDbgDeclare() &&
                      isa_and_nonnull<AllocaInst>(Sample->getAddress());
      for (CallBase *Call : Users) {
        Description D = IsInSlot ? Description{Sample, {Sample->getAddress()}}
                                 : Fragment.at(*Call);
        if (D.Record && all_of(D.Operands, [&](Value *V) {
              return Dominators.dominates(V, Call);
            }))
          Result[Call].push_back(D);
      }
    }
  }
  return Result;
}

} // namespace salvor::meter
