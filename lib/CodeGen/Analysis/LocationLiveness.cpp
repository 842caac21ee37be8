//===- LocationLiveness.cpp - Live registers and slots --------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Analysis/LocationLiveness.h"
#include "llvm/CodeGen/PseudoSourceValue.h"

using namespace llvm;

namespace salvor {

namespace {

/// Enumerates the locations that instructions read and write.
class OperandScanner {
public:
  using Visitor = function_ref<void(MachineLocation)>;

  explicit OperandScanner(const MachineValueTable &Machine)
      : Processor(Machine.target()), Layout(Machine.places()),
        TRI(*Machine.code().function().getSubtarget().getRegisterInfo()) {}

  void forEachDef(const MachineInstr &MI, Visitor Visit) const;
  void forEachUse(const MachineInstr &MI, Visitor Visit) const;

private:
  void visitRegister(MCRegister Register, Visitor Visit) const;
  void visitSlots(const MachineInstr &MI, bool IsLoad, Visitor Visit) const;

  const Target &Processor;
  const MachineLocations &Layout;
  const TargetRegisterInfo &TRI;
};

} // namespace

void OperandScanner::visitRegister(MCRegister Register, Visitor Visit) const {
  if (Register == Processor.flagsRegister())
    return Visit(Layout.flags());
  if (MachineLocation Whole = Processor.partOf(Register).Whole;
      Whole != NoLocation)
    return Visit(Whole);
  // A register tuple consists of several locations.
  if (Register)
    for (MCRegister Part : TRI.subregs(Register))
      if (MachineLocation Whole = Processor.partOf(Part).Whole;
          Whole != NoLocation)
        Visit(Whole);
}

void OperandScanner::visitSlots(const MachineInstr &MI, bool IsLoad,
                                Visitor Visit) const {
  for (const MachineMemOperand *Access : MI.memoperands()) {
    const auto *Object = dyn_cast_if_present<FixedStackPseudoSourceValue>(
        Access->getPseudoValue());
    if (!Object || !(IsLoad ? Access->isLoad() : Access->isStore()))
      continue;
    if (MachineLocation Slot =
            Layout.slotAt(Layout.addressOf(Object->getFrameIndex()));
        Slot != NoLocation)
      Visit(Slot);
  }
}

void OperandScanner::forEachDef(const MachineInstr &MI, Visitor Visit) const {
  if (isConditional(MI) || MI.isReturn())
    return;
  for (const MachineOperand &Operand : MI.all_defs())
    visitRegister(Operand.getReg(), Visit);
  visitSlots(MI, /*IsLoad=*/false, Visit);
}

void OperandScanner::forEachUse(const MachineInstr &MI, Visitor Visit) const {
  for (const MachineOperand &Operand : MI.all_uses())
    if (!Operand.isUndef())
      visitRegister(Operand.getReg(), Visit);
  visitSlots(MI, /*IsLoad=*/true, Visit);
}

/// The locations that are live at the end of each block.
static std::vector<BitVector> computeLiveOut(const Code &Function,
                                             const OperandScanner &Operands,
                                             unsigned LocationCount) {
  std::vector<BitVector> LiveIn(Function.blocks().size(),
                                BitVector(LocationCount));
  std::vector<BitVector> Defined = LiveIn;
  std::vector<BitVector> LiveOut = LiveIn;
  for (auto [B, In, Defs] : zip(Function.blocks(), LiveIn, Defined)) {
    for (unsigned Index : reverse(seq(B.Begin, B.End))) {
      const MachineInstr &MI = *Function.instructions()[Index];
      Operands.forEachDef(MI, [&](MachineLocation Location) {
        In.reset(Location);
        Defs.set(Location);
      });
      Operands.forEachUse(MI,
                          [&](MachineLocation Location) { In.set(Location); });
    }
  }
  BitVector LiveThrough;
  for (bool Changed = true; std::exchange(Changed, false);) {
    for (unsigned Block : reverse(Function.reversePostorder())) {
      for (unsigned Successor : Function.block(Block).Successors)
        LiveOut[Block] |= LiveIn[Successor];
      LiveThrough = LiveOut[Block];
      LiveThrough.reset(Defined[Block]);
      Changed |= LiveThrough.test(LiveIn[Block]);
      LiveIn[Block] |= LiveThrough;
    }
  }
  return LiveOut;
}

LocationLiveness::LocationLiveness(const MachineValueTable &Machine)
    : Intervals(Machine.places().size()) {
  const Code &Function = Machine.code();
  OperandScanner Operands(Machine);
  std::vector<BitVector> LiveOut =
      computeLiveOut(Function, Operands, Intervals.size());

  // The intervals are built from the last position to the first.
  std::vector<Position> OpenEnd(Intervals.size());
  for (auto [B, Live] : zip(reverse(Function.blocks()), reverse(LiveOut))) {
    auto Close = [&](MachineLocation Location, Position Begin) {
      SmallVectorImpl<Interval> &Own = Intervals[Location];
      if (!Own.empty() && Own.back().Begin == OpenEnd[Location])
        Own.back().Begin = Begin;
      else if (Begin < OpenEnd[Location])
        Own.push_back({Begin, OpenEnd[Location]});
    };
    for (MachineLocation Location : Live.set_bits())
      OpenEnd[Location] = before(B.End);
    for (unsigned Index : reverse(seq(B.Begin, B.End))) {
      const MachineInstr &MI = *Function.instructions()[Index];
      Operands.forEachDef(MI, [&](MachineLocation Location) {
        if (Live[Location])
          Close(Location, before(Index + 1));
        Live.reset(Location);
      });
      Operands.forEachUse(MI, [&](MachineLocation Location) {
        if (!Live[Location])
          OpenEnd[Location] = MI.isCall() ? inside(Index) : before(Index + 1);
        Live.set(Location);
      });
    }
    for (MachineLocation Location : Live.set_bits())
      Close(Location, before(B.Begin));
  }
  for (SmallVectorImpl<Interval> &Own : Intervals)
    std::ranges::reverse(Own);
}

Position LocationLiveness::getLiveEnd(MachineLocation Location,
                                      Position At) const {
  const Interval *Next = partition_point(
      Intervals[Location], [&](Interval Live) { return Live.End <= At; });
  return Next != Intervals[Location].end() && Next->Begin <= At ? Next->End : 0;
}

} // namespace salvor
