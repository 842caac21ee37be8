//===- Match.cpp - Finds one module's values in another -------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// When another optimizer has made the change, nothing has followed the values
// through it. They are matched by name, by position and by operands instead.
// What stays unmatched counts as deleted or new.
//
//===----------------------------------------------------------------------===//

#include "Check/Checker.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueSymbolTable.h"

using namespace llvm;

namespace salvor::check {
namespace {

/// The most instructions of a block that are tried for one.
constexpr unsigned MaxCandidates = 64;

class Matcher {
public:
  explicit Matcher(Tracker &Nodes) : Nodes(Nodes) {}
  void match(Value &Old, Value &New);
  void matchBodies(Function &Old, Function &New);

private:
  void matchNames(Function &Old, Function &New);
  void matchPositions(Function &Old, Function &New, bool WithScopes);
  void matchSuccessors(BasicBlock &Old, BasicBlock &New);
  void matchRest(BasicBlock &Old, BasicBlock &New);
  void findReplacements(Function &Old, Function &New);
  unsigned likeness(Instruction &Old, Instruction &New) const;

  Tracker &Nodes;
  DenseMap<const Value *, Value *> OldOf;
  DenseSet<const Value *> Taken;
};

} // namespace

void Matcher::match(Value &Old, Value &New) {
  // Each module has its own structure types.
  bool HasSameType =
      Old.getType() == New.getType() ||
      (Old.getType()->isStructTy() && New.getType()->isStructTy());
  if (!HasSameType || Old.getValueID() != New.getValueID() ||
      OldOf.contains(&New) || !Taken.insert(&Old).second)
    return;
  OldOf[&New] = &Old;
  Nodes.alias(New, Nodes.node(Old));
}

/// A hash of the opcode and the line of \p I, or 0 if it has no line.
static uint64_t positionOf(const Instruction &I, bool WithScopes = true) {
  const DILocation *At = I.getDebugLoc();
  if (!At || !At->getLine())
    return 0;
  uint64_t Hash = hash_combine(I.getOpcode(), At->getLine(), At->getColumn());
  return WithScopes ? Hash ^ hash_combine_range(
                                 shapeOf(At->getScope(), At->getInlinedAt()))
                    : Hash;
}

void Matcher::matchNames(Function &Old, Function &New) {
  for (const ValueName &Entry : *New.getValueSymbolTable())
    if (Value *Same = Old.getValueSymbolTable()->lookup(Entry.getKey()))
      match(*Same, *Entry.getValue());
}

/// Matches the instructions that are alone at their position on both sides.
void Matcher::matchPositions(Function &Old, Function &New, bool WithScopes) {
  auto Index = [&](Function &F) {
    DenseMap<uint64_t, Instruction *> Only;
    for (Instruction &I : instructions(F))
      if (auto [It, IsNew] = Only.try_emplace(positionOf(I, WithScopes), &I);
          !IsNew)
        It->second = nullptr;
    Only.erase(0);
    return Only;
  };
  auto InOld = Index(Old);
  for (auto [Position, I] : Index(New))
    if (Instruction *Same = InOld.lookup(Position); Same && I)
      match(*Same, *I);
}

/// Matches the blocks that two terminators of one shape lead to.
void Matcher::matchSuccessors(BasicBlock &Old, BasicBlock &New) {
  if (OldOf.lookup(New.getTerminator()) == Old.getTerminator() &&
      succ_size(&Old) == succ_size(&New))
    for (auto [Was, Is] : zip(successors(&Old), successors(&New)))
      if (Was->size() == Is->size() && !Is->hasName())
        match(*Was, *Is);
}

/// How well \p New matches \p Old: 0 for not at all, and 2 for fully.
unsigned Matcher::likeness(Instruction &Old, Instruction &New) const {
  if (Old.getOpcode() != New.getOpcode() || Taken.contains(&Old))
    return 0;
  uint64_t Position = positionOf(New);
  bool IsInPlace = Position == positionOf(Old);
  bool HasOperands = equal(Old.operand_values(), New.operand_values(),
                           [&](Value *A, Value *B) {
                             // What comes later may not have been matched yet.
                             return A == B || OldOf.lookup(B) == A ||
                                    (IsInPlace && !OldOf.contains(B) &&
                                     (isa<BasicBlock>(B) || isa<PHINode>(New)));
                           });
  return Position ? IsInPlace * (1 + HasOperands)
                  : HasOperands * (1 + IsInPlace);
}

void Matcher::matchRest(BasicBlock &Old, BasicBlock &New) {
  auto Start = Old.begin();
  for (Instruction &I : New) {
    std::pair<unsigned, Instruction *> Best;
    auto It = Start;
    for (unsigned Count = 0; !OldOf.contains(&I) && It != Old.end() &&
                             Count < MaxCandidates && Best.first < 2;
         ++It, ++Count)
      if (unsigned Score = likeness(*It, I); Score > Best.first)
        Best = {Score, &*It};
    if (Best.second)
      match(*Best.second, I);
    if (auto *Same = cast_or_null<Instruction>(OldOf.lookup(&I));
        Same && Same->getParent() == &Old)
      Start = Same->getIterator();
  }
}

/// What a user has in place of a deleted value has replaced it.
void Matcher::findReplacements(Function &Old, Function &New) {
  for (Instruction &I : instructions(New)) {
    auto *User = cast_or_null<Instruction>(OldOf.lookup(&I));
    if (!User || isa<PHINode>(I) ||
        User->getNumOperands() != I.getNumOperands())
      continue;
    for (auto [Was, Is] : zip(User->operand_values(), I.operand_values()))
      if (isa<Argument, Instruction>(Was) && Was->getType() == Is->getType() &&
          (isa<Constant>(Is) || (!Taken.contains(Was) &&
                                 (!I.isCommutative() || !OldOf.contains(Is)))))
        Nodes.node(*Was).Replacement = &Nodes.node(*Is);
  }
  for (Instruction &I : instructions(Old))
    if (Value *Heir = New.getValueSymbolTable()->lookup(I.getName());
        Heir && !Taken.contains(&I) && Heir->getType() == I.getType())
      Nodes.node(I).Replacement = &Nodes.node(*Heir);
}

void Matcher::matchBodies(Function &Old, Function &New) {
  for (auto [Was, Is] : zip(Old.args(), New.args()))
    match(Was, Is);
  match(Old.front(), New.front());
  matchNames(Old, New);
  matchPositions(Old, New, true);
  matchPositions(Old, New, false);
  for (BasicBlock &Block : New)
    for (Instruction &I : Block)
      if (auto *Same = cast_or_null<Instruction>(OldOf.lookup(&I));
          Same && !Block.hasName())
        match(*Same->getParent(), Block);
  for (BasicBlock *Block : ReversePostOrderTraversal(&New))
    if (auto *Same = cast_or_null<BasicBlock>(OldOf.lookup(Block))) {
      matchRest(*Same, *Block);
      matchSuccessors(*Same, *Block);
    }
  findReplacements(Old, New);
}

void compareModules(Module &Before, Module &After, StringRef Name,
                    const Settings &S, Log &Results) {
  auto Defined = [](Module &M) {
    return to_vector(make_pointer_range(
        make_filter_range(M, [](Function &F) { return !F.isDeclaration(); })));
  };
  Checker Check(Before, S, Results, /*ByShape=*/true);
  Check.judge({Name, 0, PassRun::Unseen}, Defined(Before));

  Matcher Pairs(Check.nodes());
  SmallVector<std::pair<Function *, Function *>, 0> Bodies;
  for (GlobalValue &New : After.global_values()) {
    GlobalValue *Old = Before.getNamedValue(New.getName());
    auto *Was = dyn_cast_or_null<Function>(Old), *Is = dyn_cast<Function>(&New);
    if (!Old || (Was && Is && Was->arg_size() != Is->arg_size()))
      continue;
    Pairs.match(*Old, New);
    if (Was && Is && !Was->isDeclaration() && !Is->isDeclaration())
      Bodies.emplace_back(Was, Is);
  }
  for (auto [Was, Is] : Bodies)
    Pairs.matchBodies(*Was, *Is);
  Check.judge({Name, 0, PassRun::WholeModule}, Defined(After));
}

} // namespace salvor::check
