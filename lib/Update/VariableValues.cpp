//===- VariableValues.cpp - What variables are at each block --------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Update/VariableValues.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace salvor {

/// Parts of variables times blocks. Parts beyond this are unknown.
constexpr size_t MaxCells = 1 << 24;
/// Later fragments of a variable that has this many are unknown.
constexpr unsigned MaxParts = 64;
/// Sweeps over the function. If they do not suffice, everything is unknown.
constexpr unsigned MaxSweeps = 32;

SmallVector<Value *, 2> Description::operands() const {
  if (auto *Single = dyn_cast<ValueAsMetadata>(Operands))
    return {Single->getValue()};
  SmallVector<Value *, 2> Values;
  for (ValueAsMetadata *Operand : cast<DIArgList>(Operands)->getArgs())
    Values.push_back(Operand->getValue());
  return Values;
}

DbgVariableRecord *Description::create() const {
  using Kind = DbgVariableRecord::LocationType;
  return new DbgVariableRecord(Operands, Variable, Expression, Location,
                               IsHome ? Kind::Declare : Kind::Value);
}

DbgVariableRecord &Description::insert(BasicBlock::iterator Position) const {
  DbgVariableRecord *Record = create();
  Position->getParent()->insertDbgRecordBefore(Record, Position);
  return *Record;
}

/// The memory that the assignment \p Record wrote.
static std::optional<Description> describeStore(DbgVariableRecord &Record) {
  // If the store was deleted or moved, the memory may be behind the record's
  // value or, through a pointer, ahead of it.
  auto Stores = at::getAssignmentInsts(&Record);
  if (none_of(Stores, [&](Instruction *Store) {
        return Store->getParent() == Record.getParent();
      }))
    return std::nullopt;
  bool IsHome = isa<AllocaInst>(*Stores.begin());
  SmallVector<uint64_t, 8> Steps(Record.getAddressExpression()->getElements());
  if (!IsHome)
    Steps.push_back(dwarf::DW_OP_deref);
  if (auto Part = Record.getFragment())
    Steps.append(
        {dwarf::DW_OP_LLVM_fragment, Part->OffsetInBits, Part->SizeInBits});
  return Description{Record.getVariable(), Record.getDebugLoc(),
                     DIExpression::get(Record.getContext(), Steps),
                     Record.getRawAddress(), IsHome};
}

static std::optional<Description> describe(DbgVariableRecord &Record) {
  if (Record.isDbgAssign() && !Record.isKillAddress())
    return describeStore(Record);
  if (Record.isKillLocation())
    return std::nullopt;
  return Description{Record.getVariable(), Record.getDebugLoc(),
                     Record.getExpression(), Record.getRawLocation(),
                     Record.isDbgDeclare()};
}

VariableValues::Index VariableValues::intern(const Description &D) {
  auto [It, IsNew] = Indices.try_emplace(
      {variableOf(D), D.Expression, D.Operands}, Descriptions.size());
  if (IsNew)
    Descriptions.push_back(D);
  return It->second;
}

void VariableValues::note(DbgVariableRecord &Record, Block &B) {
  auto [It, IsNew] =
      VariableNumbers.try_emplace(variableOf(Record), Variables.size());
  Variable &V = IsNew ? Variables.emplace_back() : Variables[It->second];
  std::optional<Description> D = describe(Record);
  Index Value = D ? intern(*D) : 0;
  if (D && D->IsHome) {
    if (!is_contained(V.Homes, Value))
      V.Homes.push_back(Value);
    return;
  }
  V.LeavesMemory |= !D || !Record.isDbgAssign() || Record.isKillAddress();

  Fragment Bits = Record.getFragment().value_or(Fragment(UINT32_MAX, 0));
  auto *Part = find_if(V.Parts, [&](auto &P) { return P.first == Bits; });
  unsigned Number = Part - V.Parts.begin();
  if (Part == V.Parts.end()) {
    if (Number < MaxParts && NumColumns * Blocks.size() < MaxCells)
      V.Parts.push_back({Bits, NumColumns++});
    else
      Number = MaxParts;
  }
  B.Assignments.push_back({It->second, Number, Value});
}

VariableValues::Index VariableValues::mergeColumn(Block &B, unsigned Column,
                                                  Merger Merge) {
  SmallVector<Incoming, 4> Edges;
  for (BasicBlock *From : predecessors(B.Code)) {
    auto It = BlockNumbers.find(From);
    if (It == BlockNumbers.end())
      continue;
    const Row &There = Blocks[It->second].AtEnd;
    if (There.empty() || !There[Column])
      return 0;
    Edges.emplace_back(From, &Descriptions[There[Column]]);
  }
  // After the first sweep a value can only become unknown.
  if (!B.AtEnd.empty()) {
    auto *It = find_if(B.Merged, [&](auto &M) { return M.first == Column; });
    return It == B.Merged.end() ? 0 : It->second;
  }
  std::optional<Description> D = Merge(*B.Code, Edges);
  return D ? B.Merged.emplace_back(Column, intern(*D)).second : 0;
}

VariableValues::Row VariableValues::atStart(Block &B, Merger Merge) {
  const Row *First = nullptr;
  Row Values(NumColumns);
  for (BasicBlock *From : predecessors(B.Code)) {
    auto It = BlockNumbers.find(From);
    if (It == BlockNumbers.end() || Blocks[It->second].AtEnd.empty())
      continue;
    const Row &There = Blocks[It->second].AtEnd;
    if (!First)
      Values = *(First = &There);
    else
      for (auto [Value, Other] : zip(Values, There))
        Value = Value == Other ? Value : 0;
  }
  if (!Merge || !First || B.Code->getSinglePredecessor())
    return Values;
  for (auto [Column, Value] : enumerate(Values))
    if (!Value && (*First)[Column])
      Value = mergeColumn(B, Column, Merge);
  erase_if(B.Merged, [&](auto &M) { return Values[M.first] != M.second; });
  return Values;
}

bool VariableValues::update(Block &B, Merger Merge) {
  Row Values = atStart(B, Merge);
  for (const Assignment &A : B.Assignments) {
    auto &Parts = Variables[A.Variable].Parts;
    bool HasColumn = A.Part < Parts.size();
    for (auto &[Bits, Column] : Parts)
      if (!HasColumn ||
          DIExpression::fragmentsOverlap(Bits, Parts[A.Part].first))
        Values[Column] = 0;
    if (HasColumn)
      Values[Parts[A.Part].second] = A.Value;
  }
  std::swap(Values, B.AtEnd);
  return Values != B.AtEnd;
}

VariableValues::VariableValues(Function &F,
                               function_ref<bool(VariableId)> IsWanted,
                               Merger Merge) {
  for (BasicBlock *Code : ReversePostOrderTraversal(&F)) {
    BlockNumbers[Code] = Blocks.size();
    Blocks.push_back({Code});
  }
  for (Block &B : Blocks)
    for (Instruction &I : *B.Code)
      for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
        if (IsWanted(variableOf(Record)))
          note(Record, B);
  if (!NumColumns)
    return;

  BitVector Stale(Blocks.size(), true);
  for (unsigned Sweep = 0; Stale.any() && Sweep < MaxSweeps; ++Sweep)
    for (unsigned Number : Stale.set_bits()) {
      Stale.reset(Number);
      if (update(Blocks[Number], Merge))
        for (BasicBlock *Next : successors(Blocks[Number].Code))
          Stale.set(BlockNumbers[Next]);
    }
  if (Stale.any())
    for (Block &B : Blocks)
      B = {B.Code};
}

bool VariableValues::hasHome(VariableId Id) const {
  auto It = VariableNumbers.find(Id);
  if (It == VariableNumbers.end())
    return false;
  const Variable &V = Variables[It->second];
  return !V.Homes.empty() && !V.LeavesMemory;
}

SmallVector<const Description *, 16>
VariableValues::atEnd(const BasicBlock &Code) const {
  SmallVector<const Description *, 16> Found;
  auto It = BlockNumbers.find(&Code);
  if (It == BlockNumbers.end())
    return Found;
  const Row &Values = Blocks[It->second].AtEnd;
  for (const Variable &V : Variables) {
    if (!V.Homes.empty() && !V.LeavesMemory) {
      for (Index Home : V.Homes)
        Found.push_back(&Descriptions[Home]);
      continue;
    }
    for (unsigned Column : make_second_range(V.Parts))
      if (!Values.empty() && Values[Column])
        Found.push_back(&Descriptions[Values[Column]]);
  }
  return Found;
}

void VariableValues::forEachMerged(
    function_ref<void(BasicBlock &, const Description &)> Visit) const {
  for (const Block &B : Blocks)
    for (Index Value : make_second_range(B.Merged))
      Visit(*B.Code, Descriptions[Value]);
}

} // namespace salvor
