//===- References.cpp - The values that machine records name --------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CodeGen/ValueMapping/References.h"
#include "llvm/CodeGen/PseudoSourceValue.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace salvor {

References::References(const MachineValueTable &Machine,
                       const Origins &Original, LocationSolver &Finder)
    : Machine(Machine), Original(Original), Finder(Finder) {
  const Code &Function = Machine.code();
  for (auto [Index, B] : enumerate(Function.blocks())) {
    Point At{static_cast<unsigned>(Index), B.Begin};
    for (const MachineInstr &MI : Function.machineBlock(Index)) {
      if (MI.isDebugValueLike())
        Records.push_back({&MI, At});
      else if (MI.isDebugPHI())
        ByNumber[MI.getOperand(1).getImm()].push_back({&MI, At});
      if (!Code::isExecuted(MI))
        continue;
      ++At.Next;
      if (const MDNode *Mark = Original.markOf(MI))
        ByMark[Mark].push_back({&MI, At});
      if (unsigned Number = MI.peekDebugInstrNum())
        ByNumber[Number].push_back({&MI, At});
    }
  }
  for (const auto &Substitution : Function.function().DebugValueSubstitutions)
    Substitutions.try_emplace(Substitution.Src, &Substitution);
}

Term References::bitsOf(MCRegister Register, Term Content, unsigned Offset,
                        unsigned Width) const {
  RegisterPart Part = Machine.target().partOf(Register);
  if (!Width && Content)
    Width = std::min<unsigned>(Part.Width, Content->width());
  return Machine.terms().extract(Content, Part.Offset + Offset, Width);
}

Term References::valueDefinedBy(const Definition &D, unsigned Operand,
                                unsigned Offset, unsigned Width) const {
  const MachineLocations &Layout = Machine.places();
  const MachineInstr &MI = *D.MI;
  MachineLocation P = NoLocation;
  if (Operand == MachineFunction::DebugOperandMemNumber) {
    // The result was folded into a spill.
    if (MI.hasOneMemOperand())
      if (const auto *Slot = dyn_cast_if_present<FixedStackPseudoSourceValue>(
              MI.memoperands()[0]->getPseudoValue()))
        P = Layout.slotAt(Layout.addressOf(Slot->getFrameIndex()));
  } else if (Operand < MI.getNumOperands()) {
    const MachineOperand &Result = MI.getOperand(Operand);
    if (MI.isDebugPHI() || (Result.isReg() && Result.isDef()))
      P = Layout.placeOf(Result);
    if (P != NoLocation && Result.isReg())
      return bitsOf(Result.getReg(), Machine.contentAt(P, D.At), Offset, Width);
  }
  Term Content = P == NoLocation ? nullptr : Machine.contentAt(P, D.At);
  if (!Content)
    return nullptr;
  return Machine.terms().extract(Content, Offset,
                                 Width ? Width : Content->width());
}

MachineFunction::DebugInstrOperandPair
References::applySubstitutions(MachineFunction::DebugInstrOperandPair Name,
                               SmallVectorImpl<unsigned> *Subregisters) const {
  for (unsigned Steps = Substitutions.size(); Steps; --Steps) {
    const auto *Substitution = Substitutions.lookup(Name);
    if (!Substitution)
      break;
    Name = Substitution->Dest;
    if (Subregisters && Substitution->Subreg)
      Subregisters->push_back(Substitution->Subreg);
  }
  return Name;
}

Term References::valueOfNumber(MachineFunction::DebugInstrOperandPair Name,
                               std::optional<Point> At, unsigned Width) {
  const TargetRegisterInfo &TRI =
      *Machine.code().function().getSubtarget().getRegisterInfo();
  SmallVector<unsigned, 2> Subregisters;
  auto [Number, Operand] = applySubstitutions(Name, &Subregisters);
  unsigned Offset = 0;
  for (unsigned Subregister : Subregisters) {
    Offset += TRI.getSubRegIdxOffset(Subregister);
    Width = Width ? Width : TRI.getSubRegIdxSize(Subregister);
  }

  auto Numbered = ByNumber.find(Number);
  if (Numbered == ByNumber.end())
    return nullptr;
  ArrayRef<Definition> Definitions = Numbered->second;
  const MachineInstr &First = *Definitions[0].MI;
  if (const MDNode *Mark = Original.markOf(First))
    Definitions = ByMark[Mark];
  auto Value = [&](const Definition &D) {
    return D.MI->getOpcode() == First.getOpcode() || D.MI->isDebugPHI()
               ? valueDefinedBy(D, Operand, Offset, Width)
               : nullptr;
  };
  Term Only = Value(Definitions[0]);
  if (all_of(Definitions.drop_front(),
             [&](const Definition &D) { return Value(D) == Only; }))
    return Only;

  if (!Width && Only)
    Width = Only->width();
  std::unique_ptr<SSAVariable> &Joined =
      Copied[{Number, Operand, (Offset << 16) | Width}];
  if (!Joined) {
    SmallVector<Assignment, 2> Assignments;
    for (const Definition &D : Definitions)
      Assignments.push_back({D.At, Width ? Value(D) : nullptr});
    Joined = std::make_unique<SSAVariable>(Machine.code(),
                                           std::move(Assignments), Machine);
  }
  if (!At)
    return Finder.follow(*Joined, Width);
  // A record may stand before the copy that it means.
  if (any_of(Definitions, [&](const Definition &D) {
        return D.At.Block == At->Block && D.At.Next > At->Next;
      }))
    return nullptr;
  return Joined->valueAt(*At);
}

/// A DBG_PHI in another block than that of \p Phi is a copy for one edge, and a
/// pass that removes or duplicates the block need not copy it to each.
bool References::coversAllEdges(const MachineOperand &Operand,
                                const PHINode &Phi) const {
  auto Name = applySubstitutions(
      {Operand.getInstrRefInstrIndex(), Operand.getInstrRefOpIndex()});
  auto Numbered = ByNumber.find(Name.first);
  if (Numbered == ByNumber.end() ||
      any_of(Numbered->second, [&](const Definition &D) {
        return !D.MI->isDebugPHI() ||
               D.MI->getParent()->getBasicBlock() == Phi.getParent();
      }))
    return true;
  return Numbered->second.size() >=
         SmallPtrSet<const BasicBlock *, 4>(from_range, Phi.blocks()).size();
}

Term References::valueOf(const MachineOperand &Operand, std::optional<Point> At,
                         unsigned Width) {
  TermContext &Terms = Machine.terms();
  auto Constant = [&](const APInt &Bits) {
    return Terms.constant(Width ? Bits.sextOrTrunc(Width) : Bits);
  };
  if (Operand.isImm())
    return Constant(APInt(64, Operand.getImm()));
  if (Operand.isCImm())
    return Constant(Operand.getCImm()->getValue());
  if (Operand.isFPImm())
    return Constant(Operand.getFPImm()->getValue().bitcastToAPInt());
  if (Operand.isDbgInstrRef())
    return valueOfNumber(
        {Operand.getInstrRefInstrIndex(), Operand.getInstrRefOpIndex()}, At,
        Width);
  MachineLocation P =
      Operand.isReg() ? Machine.places().placeOf(Operand) : NoLocation;
  if (P == NoLocation)
    return nullptr;
  // An address in the frame is given as if the prologue had run and no
  // argument had been pushed, wherever the record stands.
  Term Content = Machine.places().frameRegister(P);
  return bitsOf(Operand.getReg(), Content ? Content : Machine.contentAt(P, *At),
                0, Width);
}

} // namespace salvor
