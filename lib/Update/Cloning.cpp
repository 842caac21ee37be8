//===- Cloning.cpp - Copies of blocks -------------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Update/Cloning.h"
#include "Update/Reaching.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;

namespace salvor {
namespace {

/// Fills a new block with what an old one does when entered by certain edges.
class BlockCopy {
public:
  BlockCopy(BasicBlock &Old, BasicBlock &New) : Old(Old), New(New) {}

  void takeEdges(ArrayRef<BasicBlock *> Predecessors);
  void copyBody(BasicBlock *Successor);

  /// What stands for \p V in the copy.
  Value *valueOf(Value *V) const { return Values.lookup_or(V, V); }

private:
  Instruction *copy(Instruction &I, BasicBlock *Successor);
  void renumberAtom(Instruction &I);
  void define(Instruction &Original, Instruction &Copy, Value *Simpler);

  BasicBlock &Old, &New;
  SmallDenseMap<Value *, Value *, 16> Values;
  SmallDenseMap<std::pair<DILocation *, uint64_t>, uint64_t, 4> AtomGroups;
};

} // namespace

/// Lets \p Copy stand for \p Original, or \p Simpler if there is one.
void BlockCopy::define(Instruction &Original, Instruction &Copy,
                       Value *Simpler) {
  // A value of the old block, from an earlier trip, gets a new meaning here.
  auto *Earlier = dyn_cast_or_null<Instruction>(Simpler);
  if (Simpler && !(Earlier && Earlier->getParent() == &Old) &&
      !Copy.mayHaveSideEffects()) {
    Values[&Original] = Simpler;
    Copy.eraseFromParent();
    return;
  }
  Values[&Original] = &Copy;
  Copy.setName(Original.getName());
}

void BlockCopy::takeEdges(ArrayRef<BasicBlock *> Predecessors) {
  SmallPtrSet<BasicBlock *, 4> Moved(from_range, Predecessors);
  for (BasicBlock *From : Predecessors)
    From->getTerminator()->replaceSuccessorWith(&Old, &New);
  for (PHINode &Phi : Old.phis()) {
    auto *Copy = PHINode::Create(Phi.getType(), Moved.size(), "", &New);
    Copy->setDebugLoc(Phi.getDebugLoc());
    for (auto [Input, From] : zip(Phi.incoming_values(), Phi.blocks()))
      if (Moved.contains(From))
        Copy->addIncoming(Input, From);
    Phi.removeIncomingValueIf(
        [&](unsigned Edge) {
          return Moved.contains(Phi.getIncomingBlock(Edge));
        },
        /*DeletePHIIfEmpty=*/false);
    define(Phi, *Copy, Copy->hasConstantValue());
  }
}

/// Each copy of a Key Instructions atom needs to be a stop of its own.
void BlockCopy::renumberAtom(Instruction &I) {
  const DILocation *At = I.getDebugLoc();
  if (!At || !At->getAtomGroup())
    return;
  uint64_t &Group = AtomGroups[{At->getInlinedAt(), At->getAtomGroup()}];
  if (!Group)
    Group = I.getContext().incNextDILocationAtomGroup();
  I.setDebugLoc(DILocation::get(
      I.getContext(), At->getLine(), At->getColumn(), At->getScope(),
      At->getInlinedAt(), At->isImplicitCode(), Group, At->getAtomRank()));
}

Instruction *BlockCopy::copy(Instruction &I, BasicBlock *Successor) {
  Instruction *Copy =
      I.isTerminator() && Successor ? BranchInst::Create(Successor) : I.clone();
  Copy->setDebugLoc(I.getDebugLoc());
  Copy->insertInto(&New, New.end());
  Copy->cloneDebugInfoFrom(&I);
  renumberAtom(*Copy);
  for (Use &Operand : Copy->operands())
    if (Value *Mapped = Values.lookup(Operand))
      Operand = Mapped;
  return Copy;
}

void BlockCopy::copyBody(BasicBlock *Successor) {
  SmallVector<MDNode *> AliasScopes;
  identifyNoAliasScopesToClone(&Old, AliasScopes);
  auto *Branch = dyn_cast<BranchInst>(Old.getTerminator());
  bool IsDecided = Successor && Branch && !Old.getUniqueSuccessor();
  for (Instruction &I : make_range(Old.getFirstNonPHIIt(), Old.end())) {
    Instruction *Copy = copy(I, Successor);
    if (IsDecided && &I == Branch->getCondition())
      define(I, *Copy,
             ConstantInt::getBool(I.getContext(),
                                  Branch->getSuccessor(0) == Successor));
    else if (!I.getType()->isVoidTy())
      define(I, *Copy, simplifyInstruction(Copy, Old.getDataLayout()));
  }
  cloneAndAdaptNoAliasScopes(AliasScopes, &New, Old.getContext(), "copy");
  for (BasicBlock *Next : successors(&New))
    for (PHINode &Phi : Next->phis())
      Phi.addIncoming(valueOf(Phi.getIncomingValueForBlock(&Old)), &New);
}

BasicBlock &Cloner::cloneBlock(BasicBlock &Block,
                               ArrayRef<BasicBlock *> Predecessors,
                               BasicBlock *Successor) {
  auto *New = BasicBlock::Create(F.getContext(), Block.getName() + ".copy", &F,
                                 Predecessors.front()->getNextNode());
  BlockCopy Copy(Block, *New);
  Copy.takeEdges(Predecessors);
  Copy.copyBody(Successor);
  for (Instruction &I : Block)
    if (!I.getType()->isVoidTy())
      addDefinition(I, {Copy.valueOf(&I), New, nullptr});
  rewriteUses();
  return *New;
}

void Cloner::addDefinition(Instruction &Original, const Definition &Copy) {
  auto &Known = Pending[&Original];
  if (Known.empty())
    Known.push_back({&Original, Original.getParent(), &Original});
  Known.push_back(Copy);
}

void Cloner::addCopy(Instruction &Original, Instruction &Copy) {
  addDefinition(Original, {&Copy, Copy.getParent(), &Copy});
}

static void rewriteInstructions(Instruction &Original,
                                ArrayRef<Definition> Known) {
  std::optional<SSAUpdater> Phis;
  for (Use *U : to_vector<8>(make_pointer_range(Original.uses()))) {
    auto *User = cast<Instruction>(U->getUser());
    auto *Phi = dyn_cast<PHINode>(User);
    if (Value *Near = Phi ? lastDefinition(Known, *Phi->getIncomingBlock(*U))
                          : lastDefinition(Known, *User->getParent(), User)) {
      if (Near != &Original)
        U->set(Near);
      continue;
    }
    if (!Phis) {
      Phis.emplace().Initialize(Original.getType(), Original.getName());
      for (const Definition &D : Known)
        Phis->AddAvailableValue(D.Block, lastDefinition(Known, *D.Block));
    }
    Phis->RewriteUse(*U);
  }
}

void Cloner::rewriteUses() {
  SmallVector<DbgVariableRecord *, 8> Records;
  for (auto &[Original, Known] : Pending) {
    rewriteInstructions(*Original, Known);
    findDbgUsers(Original, Records);
  }
  for (DbgVariableRecord *Record : Records)
    Divided.insert(variableOf(*Record));
  if (!Records.empty())
    rewriteClonedRecords(Pending);
  Pending.clear();
}

Cloner::~Cloner() {
  rewriteUses();
  if (!Divided.empty())
    describeJoins(F, Divided);
}

} // namespace salvor
