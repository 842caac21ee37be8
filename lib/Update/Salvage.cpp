//===- Salvage.cpp - Records of values that go away -----------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Update/Salvage.h"
#include "Update/PathMerger.h"
#include "salvor/Dwarf/Records.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/Instruction.h"

using namespace llvm;

namespace salvor {

/// Rewrites the address of an assignment, which must stay a single operand.
static void rewriteAddress(RecordEditor &Editor, DbgVariableRecord &Assign,
                           Term Base) {
  TermContext &Terms = Editor.terms();
  unsigned StackWidth =
      Assign.getBlock()->getDataLayout().getPointerSizeInBits();
  Term Place = readExpression(Terms, *Assign.getAddressExpression(), Base, 8,
                              /*IsIndirect=*/true, StackWidth);
  auto E = writeExpression(Terms, Place, /*IsIndirect=*/true, StackWidth);
  const Value *Address = E ? E->Operands[0]->pointer<Value>() : nullptr;
  if (!Address || !Address->getType()->isPointerTy())
    return Assign.setKillAddress();
  Assign.setAddress(const_cast<Value *>(Address));
  Assign.setAddressExpression(
      DIExpression::get(Assign.getContext(), E->Elements));
}

/// Rewrites the records that use any of \p Values. \p Describe supplies the new
/// term of each operand.
template <typename ValueT>
static void
rewriteRecords(ArrayRef<ValueT *> Values,
               function_ref<Term(RecordEditor &, const Value *)> Describe) {
  SmallSetVector<DbgVariableRecord *, 8> Records, Addresses;
  for (Value *V : Values) {
    SmallVector<DbgVariableRecord *, 4> Users;
    findDbgUsers(V, Users);
    for (DbgVariableRecord *Record : Users) {
      if (Record->isDbgAssign() && Record->getAddress() == V)
        Addresses.insert(Record);
      if (is_contained(Record->location_ops(), V))
        Records.insert(Record);
    }
  }
  if (Records.empty() && Addresses.empty())
    return;
  RecordEditor Editor(
      (Records.empty() ? Addresses : Records)[0]->getBlock()->getDataLayout());
  auto Operand = [&](const Value *V) { return Describe(Editor, V); };
  for (DbgVariableRecord *Assign : Addresses)
    rewriteAddress(Editor, *Assign, Operand(Assign->getAddress()));
  for (DbgVariableRecord *Record : Records)
    Editor.write(*Record, Editor.read(*Record, Operand));
}

void salvageRecords(ArrayRef<Instruction *> Dead,
                    const DominatorTree *Dominators) {
  if (none_of(Dead, [](Instruction *I) { return I->isUsedByMetadata(); }))
    return;
  SmallPtrSet<const Instruction *, 8> Gone(from_range, Dead);
  rewriteRecords(Dead, [&](RecordEditor &Editor, const Value *V) {
    if (Dominators)
      return PathMerger(Editor, *Dominators, Gone).value(V);
    return Editor.expand(
        V, [&](const Instruction &I) { return !Gone.contains(&I); });
  });
}

void eraseInstructions(ArrayRef<Instruction *> Dead,
                       const DominatorTree *Dominators) {
  salvageRecords(Dead, Dominators);
  for (Instruction *I : Dead)
    I->dropAllReferences();
  for (Instruction *I : Dead)
    I->eraseFromParent();
}

void splitRecords(Value &Wide, ArrayRef<Value *> Parts) {
  rewriteRecords<Value>(&Wide, [&](RecordEditor &Editor, const Value *V) {
    Term Old = Editor.leaf(V);
    if (V != &Wide || !Old)
      return Old;
    Term Joined = Editor.leaf(Parts.front());
    for (const Value *Part : Parts.drop_front())
      Joined = Editor.terms().concat(Editor.leaf(Part), Joined);
    return Editor.terms().trunc(Joined, Old->width());
  });
}

} // namespace salvor
