//===- MachineMemory.cpp - States of memory -------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Analysis/MachineMemory.h"
#include "CodeGen/Analysis/MachineSymbols.h"
#include "Support/Linkage.h"
#include "salvor/Term/Lift.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/CodeGen/MachineConstantPool.h"
#include "llvm/IR/GlobalVariable.h"

using namespace llvm;

namespace salvor {

static const GlobalVariable *variableAt(Term Base) {
  return Base->is(Op::Symbol)
             ? dyn_cast<GlobalVariable>(Base->pointer<GlobalValue>())
             : nullptr;
}

static bool isReadOnly(Term Address) {
  return any_of(Sum(Address).Addends, [](const Sum::Addend &A) {
    const GlobalVariable *Global = variableAt(A.Atom);
    return A.Factor == 1 && Global && Global->isConstant();
  });
}

Term Memory::loadConstant(Term Address, unsigned Width) const {
  const MachineFunction &MF = Function.function();
  Displaced At(Address);
  const Constant *Whole = nullptr;
  if (hasOrigin(At.Base, Origin::PoolEntry)) {
    const MachineConstantPoolEntry &Entry =
        MF.getConstantPool()->getConstants()[indexOfOrigin(At.Base)];
    if (!Entry.isMachineConstantPoolEntry())
      Whole = Entry.Val.ConstVal;
  } else if (const GlobalVariable *Global = variableAt(At.Base)) {
    if (Global->isConstant() && Global->hasDefinitiveInitializer() &&
        !mayBePreempted(*Global))
      Whole = Global->getInitializer();
  }
  if (!Whole)
    return nullptr;
  const Constant *Part =
      ConstantFoldLoadFromConst(const_cast<Constant *>(Whole),
                                IntegerType::get(Whole->getContext(), Width),
                                APInt(64, At.Offset), MF.getDataLayout());
  const auto *Bits = dyn_cast_if_present<ConstantInt>(Part);
  return Bits ? Terms.constant(Bits->getValue()) : nullptr;
}

bool Memory::areDisjoint(Term Store, Term Address, unsigned Width) const {
  Displaced Written(Store->operand(1));
  Displaced Read(Address);
  if (Written.Base == Read.Base)
    return Written.Offset + (Store->operand(2)->width() / 8) <= Read.Offset ||
           Read.Offset + (Width / 8) <= Written.Offset;
  // A caller cannot have passed a pointer into this frame.
  auto IsOutsideFrame = [&](Displaced Local, Term Other) {
    return Layout.isInFrame(Local) &&
           (Other->is(Op::Symbol) || Other->is(Op::EntryValue)) &&
           (Local.Offset < 0 || Local.Base != Layout.frameAddress());
  };
  return IsOutsideFrame(Written, Read.Base) ||
         IsOutsideFrame(Read, Written.Base) ||
         (variableAt(Written.Base) && variableAt(Read.Base));
}

Term Memory::load(Term State, Term Address, unsigned Width) const {
  if (!Address)
    return nullptr;
  if (Term Known = loadConstant(Address, Width))
    return Known;
  if (isReadOnly(Address))
    return Terms.load(Width, Address);
  Displaced Read(Address);
  for (unsigned Step = 0;
       Step < MaxStoresSkipped && hasOrigin(State, Origin::Store); ++Step) {
    if (areDisjoint(State, Address, Width)) {
      State = State->operand(0);
      continue;
    }
    Displaced Written(State->operand(1));
    if (Written.Base != Read.Base)
      break;
    if (Read.Offset >= Written.Offset)
      if (Term Stored = Terms.extract(
              State->operand(2), 8 * (Read.Offset - Written.Offset), Width))
        return Stored;
    break;
  }
  return Terms.opaque(Op::Load, Width, 0, {Address, State});
}

bool Memory::stillHolds(Term State, Term Access) const {
  bool IsLoad = Access->is(Op::Load);
  Term Address = Access->operand(IsLoad ? 0 : 1);
  unsigned Width = (IsLoad ? Access : Access->operand(2))->width();
  for (unsigned Step = 0; Step < MaxStoresSkipped; ++Step) {
    if (State == (IsLoad ? Access->operand(1) : Access))
      return true;
    if (!hasOrigin(State, Origin::Store) || !areDisjoint(State, Address, Width))
      return false;
    State = State->operand(0);
  }
  return false;
}

} // namespace salvor
