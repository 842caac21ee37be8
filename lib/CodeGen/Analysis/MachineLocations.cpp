//===- MachineLocations.cpp - The registers and stack slots of a function -===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Analysis/MachineLocations.h"
#include "CodeGen/Analysis/MachineSymbols.h"
#include "salvor/Dwarf/Expression.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetFrameLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;

namespace salvor {

/// The size of the largest register.
constexpr int64_t MaxSlotSize = 64;

Displaced::Displaced(Term Address) : Base(Address) {
  if (Address && Address->is(Op::Add) &&
      Address->operand(1)->is(Op::Constant)) {
    Base = Address->operand(0);
    Offset = SignExtend64(Address->operand(1)->payload(),
                          std::min(Address->width(), 64U));
  }
}

static std::pair<unsigned, int64_t> orderOf(Displaced Address) {
  return {Address.Base->id(), Address.Offset};
}

static bool isSlot(const MachineFrameInfo &Frame, int Index) {
  if (Frame.getObjectSize(Index) <= 0 ||
      Frame.getObjectSize(Index) > MaxSlotSize)
    return false;
  if (const AllocaInst *Object = Frame.getObjectAllocation(Index))
    return Object->hasMetadata(KeptMark);
  if (!Frame.isFixedObjectIndex(Index))
    return Frame.isSpillSlotObjectIndex(Index);
  return Frame.getObjectOffset(Index) >= 0 &&
         !Frame.isAliasedObjectIndex(Index);
}

MachineLocations::MachineLocations(const MachineFunction &MF,
                                   const Target &Processor, TermContext &Terms,
                                   unsigned MaxSlots)
    : MF(MF), Processor(Processor), Terms(Terms),
      Flags(Processor.registers().size()), FirstSlot(Flags + 3),
      FrameAddress(
          Terms.opaque(Op::Frame, MF.getDataLayout().getPointerSizeInBits())),
      AlignedStack(makeAnchor(Terms, Origin::AlignedStack, addressWidth())),
      IsRealigned(
          MF.getSubtarget().getRegisterInfo()->hasStackRealignment(MF)) {
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  const TargetFrameLowering &Lowering = *MF.getSubtarget().getFrameLowering();
  if (!Frame.hasVarSizedObjects() && !Frame.hasOpaqueSPAdjustment())
    Body[Processor.stackPointer()] =
        IsRealigned ? AlignedStack
                    : Terms.add(stackOnEntry(), -Frame.getStackSize());

  std::vector<Slot> Candidates;
  for (int Index :
       seq(Frame.getObjectIndexBegin(), Frame.getObjectIndexEnd())) {
    Term Address = addressOf(Index);
    if (!Address)
      continue;
    Register Base;
    int64_t Offset =
        Lowering.getFrameIndexReference(MF, Index, Base).getFixed();
    Body.try_emplace(Processor.partOf(Base).Whole, Terms.add(Address, -Offset));
    if (isSlot(Frame, Index) && Candidates.size() < MaxSlots)
      Candidates.push_back({Displaced(Address),
                            static_cast<unsigned>(Frame.getObjectSize(Index))});
  }
  sort(Candidates, [](const Slot &A, const Slot &B) {
    return std::pair(orderOf(A.Address), B.Size) <
           std::pair(orderOf(B.Address), A.Size);
  });
  for (const Slot &S : Candidates)
    if (auto [First, Last] = slotsAt(S.Address, S.Size); First == Last)
      Slots.push_back(S);
}

Term MachineLocations::addressOf(int FrameIndex) const {
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  if (Frame.isDeadObjectIndex(FrameIndex) ||
      Frame.isVariableSizedObjectIndex(FrameIndex))
    return nullptr;
  if (!IsRealigned || Frame.isFixedObjectIndex(FrameIndex))
    return Terms.add(FrameAddress, Frame.getObjectOffset(FrameIndex));
  const TargetSubtargetInfo &STI = MF.getSubtarget();
  Register Base;
  int64_t Offset = STI.getFrameLowering()
                       ->getFrameIndexReference(MF, FrameIndex, Base)
                       .getFixed();
  // AArch64 saves registers above the gap that aligns the stack.
  if (Base == STI.getRegisterInfo()->getFrameRegister(MF))
    return Terms.add(FrameAddress, Frame.getObjectOffset(FrameIndex));
  return Terms.add(AlignedStack, Offset);
}

unsigned MachineLocations::widthOf(MachineLocation P) const {
  if (P < numRegisters())
    return Processor.registers()[P].Width;
  return P >= FirstSlot ? 8 * slot(P).Size : 1;
}

std::pair<MachineLocation, MachineLocation>
MachineLocations::slotsAt(Displaced Address, unsigned Size) const {
  auto [Base, Offset] = orderOf(Address);
  auto First = partition_point(Slots, [&](const Slot &S) {
    return std::pair(S.Address.Base->id(), S.Address.Offset + S.Size) <=
           std::pair(Base, Offset);
  });
  auto Last = First;
  while (Last != Slots.end() &&
         orderOf(Last->Address) < std::pair(Base, Offset + Size))
    ++Last;
  return {FirstSlot + (First - Slots.begin()),
          FirstSlot + (Last - Slots.begin())};
}

Term MachineLocations::stackOnEntry() const {
  return Terms.add(
      FrameAddress,
      MF.getSubtarget().getFrameLowering()->getOffsetOfLocalArea());
}

bool MachineLocations::hasUndescribedPush() const {
  const Function &F = MF.getFunction();
  return F.getCallingConv() == CallingConv::X86_INTR && F.arg_size() == 2;
}

MachineLocation MachineLocations::placeOf(const MachineOperand &Operand) const {
  if (Operand.isFI())
    return slotAt(addressOf(Operand.getIndex()));
  return Operand.isReg() ? Processor.partOf(Operand.getReg()).Whole
                         : NoLocation;
}

MachineLocation MachineLocations::slotAt(Term Start) const {
  Displaced Address(Start);
  if (!Address.Base)
    return NoLocation;
  auto [First, Last] = slotsAt(Address, 1);
  return First != Last && slot(First).Address.Offset == Address.Offset
             ? First
             : NoLocation;
}

Term MachineLocations::read(MachineLocation P, unsigned Width) const {
  if (P < numRegisters()) {
    const RegisterPlace &R = Processor.registers()[P];
    return Terms.trunc(
        Terms.opaque(Op::Register, std::max(R.Width, Width), R.DwarfNumber),
        Width);
  }
  Displaced Address = slot(P).Address;
  return Terms.opaque(Op::Load, Width, InPlace,
                      Terms.add(Address.Base, Address.Offset));
}

} // namespace salvor
