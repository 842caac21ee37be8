//===- Phis.cpp - Finding the phis that no record leads to ----------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A phi is the place that has the phi's input on each edge into its block.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/ValueMapping/MachineValueMap.h"
#include "salvor/Term/Lift.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace salvor {

/// How many blocks may have been folded into one edge.
constexpr unsigned MaxFoldedBlocks = 3;

/// What \p Phi takes when control comes from the machine block \p From, if that
/// is known and does not depend on the phi.
Term MachineValueMap::inputOf(const PHINode &Phi, unsigned From,
                              unsigned Depth) {
  const Code &Function = Machine.code();
  const BasicBlock *Origin = Function.machineBlock(From).getBasicBlock();
  // A block that was made for an edge has no origin.
  if (ArrayRef<unsigned> Before = Function.block(From).Predecessors;
      !Origin && Before.size() == 1)
    Origin = Function.machineBlock(Before[0]).getBasicBlock();
  SmallVector<const BasicBlock *, 4> Path{Origin};
  while (Path.back() && Phi.getBasicBlockIndex(Path.back()) < 0)
    Path.push_back(Path.size() <= MaxFoldedBlocks
                       ? Path.back()->getUniqueSuccessor()
                       : nullptr);
  if (!Path.back())
    return nullptr;
  const Value *Input = Phi.getIncomingValueForBlock(Path.back());
  for (; Path.size() > 1; Path.pop_back())
    Input = Input->DoPHITranslation(Path.back(), Path.end()[-2]);

  unsigned Width = widthOf(Input->getType(), Layout);
  const MachineOperand *Operand = Named.lookup(Input);
  Term Value =
      Operand ? Operands.valueOf(*Operand,
                                 Point{From, Function.block(From).End}, Width)
              : nullptr;
  if (!Value && Input != &Phi)
    Value = valueOf(*Input, Depth + 1);
  bool IsComparable = Value && isPlaced(Value) && !has(Value, Origin::Copied);
  return IsComparable ? Value : nullptr;
}

bool MachineValueMap::isLiveInto(MachineLocation P, unsigned Block) const {
  return P >= Machine.places().firstSlot() ||
         any_of(Machine.code().machineBlock(Block).liveins(),
                [&](const auto &Live) {
                  return Machine.target().partOf(Live.PhysReg).Whole == P;
                });
}

Term MachineValueMap::valueOfPhi(const PHINode &Phi, unsigned Width,
                                 unsigned Depth) {
  if (const Value *Only = Phi.hasConstantValue())
    return valueOf(*Only, Depth + 1);
  if (Phi.use_empty())
    return nullptr;
  if (isa<IndirectBrInst>(Phi.getParent()->getTerminator()))
    return valueOfDispatch(Phi, Width, Depth);
  const Code &Function = Machine.code();
  auto It = JoinsOf.find(Phi.getParent());
  // A block that has only phis and a jump is folded into its successor.
  const BasicBlock *Successor = Phi.getParent()->getSingleSuccessor();
  bool IsFolded = It == JoinsOf.end() && Successor &&
                  Successor->phis().empty() &&
                  Phi.getParent()->getFirstNonPHIIt()->isTerminator();
  if (IsFolded)
    It = JoinsOf.find(Successor);
  if (It == JoinsOf.end())
    return nullptr;
  unsigned Block = It->second[0];
  SmallVector<std::pair<ArrayRef<Term>, Term>, 4> Expected;
  // On the edges that bypass a folded block, its phi keeps its value.
  SmallVector<ArrayRef<Term>, 2> Bypasses;
  for (unsigned From : Function.block(Block).Predecessors) {
    // Then this is a join within the block, such as a select becomes.
    if (Function.machineBlock(From).getBasicBlock() == Phi.getParent() &&
        !Function.isBackEdge(From, Block))
      return nullptr;
    if (Term Value = inputOf(Phi, From, Depth))
      Expected.emplace_back(Machine.heldOnEdge(From, Block), Value);
    else if (IsFolded)
      Bypasses.push_back(Machine.heldOnEdge(From, Block));
  }
  if (Expected.empty())
    return nullptr;

  TermContext &Terms = Machine.terms();
  bool IsFullyChecked =
      Expected.size() == Function.block(Block).Predecessors.size();
  Term Found = nullptr;
  for (auto [P, Content] : enumerate(Machine.heldOnEntry(Block))) {
    if (!Content || Content == Expected[0].first[P] ||
        !all_of(Expected,
                [&](const auto &Edge) {
                  return Terms.trunc(Edge.first[P], Width) == Edge.second;
                }) ||
        any_of(Bypasses,
               [&](ArrayRef<Term> Held) { return Held[P] != Content; }) ||
        !isLiveInto(P, Block))
      continue;
    // The phi is somewhere, so if only one place may be it, that place is.
    Term Value = Terms.trunc(Content, Width);
    if (IsFullyChecked)
      return Value;
    if (Found && Found != Value)
      return nullptr;
    Found = Value;
  }
  return Found;
}

/// A phi that was moved into a slot is what the slot has where its block
/// begins.
Term MachineValueMap::valueOfStoredPhi(const LoadInst &Load, unsigned Width) {
  Term Address = Known.lookup(Load.getPointerOperand());
  MachineLocation Slot =
      Address ? Machine.places().slotAt(Address) : NoLocation;
  auto Marks = Waymarks.find(Load.getMetadata(KeptMark)->getOperand(0));
  if (Slot == NoLocation || Marks == Waymarks.end())
    return nullptr;
  SmallVector<Assignment, 2> Copies;
  for (Point At : Marks->second)
    Copies.push_back(
        {At, Machine.terms().trunc(Machine.contentAt(Slot, At), Width)});
  if (Copies.size() == 1)
    return Copies[0].Value;
  return Finder.follow(
      Dispatches.emplace_back(Machine.code(), std::move(Copies), Machine),
      Width);
}

/// The block of a computed goto is copied into its predecessors, which leaves
/// nothing of its phis. But no code can be put on its edges, so each phi is in
/// the same place at the end of all the copies.
Term MachineValueMap::valueOfDispatch(const PHINode &Phi, unsigned Width,
                                      unsigned Depth) {
  const Code &Function = Machine.code();
  TermContext &Terms = Machine.terms();
  SmallPtrSet<const BasicBlock *, 16> Targets(from_range,
                                              successors(Phi.getParent()));
  SmallVector<unsigned> Copies;
  // The locations that hold the input in each copy whose input is known.
  BitVector HoldsInputs(Machine.places().size(), true);
  bool IsChecked = false;
  for (auto [Index, B] : enumerate(Function.blocks())) {
    if (B.Rank == None || B.Begin == B.End || B.Successors.empty() ||
        !Function.instructions()[B.End - 1]->isIndirectBranch() ||
        !Function.machineBlock(B.Successors[0]).hasAddressTaken() ||
        !Targets.contains(
            Function.machineBlock(B.Successors[0]).getBasicBlock()))
      continue;
    Copies.push_back(Index);
    // A join may be the merged tail of several copies, with several inputs.
    Term Input =
        B.Predecessors.size() == 1 ? inputOf(Phi, Index, Depth) : nullptr;
    BitVector HoldsInput(HoldsInputs.size());
    for (auto [P, Held] : enumerate(Machine.heldOnEdge(Index, B.Successors[0])))
      HoldsInput[P] = Input && Terms.trunc(Held, Width) == Input;
    // The input is in some location. If none has its term, the machine computes
    // it in another form, and this copy rules out no location.
    if (HoldsInput.any()) {
      IsChecked |= !Input->is(Op::Constant);
      HoldsInputs &= HoldsInput;
    }
  }
  SmallVector<MachineLocation, 2> Candidates;
  for (MachineLocation P : HoldsInputs.set_bits())
    if (IsChecked && any_of(Function.block(Copies[0]).Successors,
                            [&](unsigned To) { return isLiveInto(P, To); }))
      Candidates.push_back(P);
  auto ValueIn = [&](MachineLocation P, unsigned Block) {
    return Terms.trunc(Machine.contentAt(P, {Block, Function.block(Block).End}),
                       Width);
  };
  if (Candidates.empty())
    return nullptr;
  SmallVector<Assignment, 2> Assignments;
  for (unsigned Block : Copies) {
    Term Value = ValueIn(Candidates[0], Block);
    if (any_of(Candidates,
               [&](MachineLocation P) { return ValueIn(P, Block) != Value; }))
      return nullptr;
    Assignments.push_back({{Block, Function.block(Block).End - 1}, Value});
  }
  return Finder.follow(
      Dispatches.emplace_back(Function, std::move(Assignments), Machine),
      Width);
}

} // namespace salvor
