//===- MachineValueTable.cpp - What every place holds at every position ---===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Analysis/MachineValueTable.h"
#include "CodeGen/Analysis/ValueNumbering.h"

using namespace llvm;

namespace salvor {

/// Bounds the product of blocks and slots. Further slots count as memory.
constexpr unsigned MaxSlotContents = 1 << 22;

MachineValueTable::MachineValueTable(const Code &Function, Target &Processor,
                                     TermContext &Terms)
    : Function(Function), Processor(Processor), Terms(Terms),
      Layout(Function.function(), Processor, Terms,
             MaxSlotContents / Function.blocks().size()),
      Heap(Function, Layout, Terms),
      Machine(Function, Layout, Processor, Heap, Terms),
      Entry(Function.blocks().size() * Layout.size()), Exit(Entry.size()),
      Stays(Layout.size()) {
  ValueNumbering(*this).run();
}

const MachineValueTable::Stay *MachineValueTable::stayAt(MachineLocation P,
                                                         Position At) const {
  return &*std::prev(
      partition_point(Stays[P], [&](const Stay &S) { return S.Begin <= At; }));
}

Term MachineValueTable::contentAt(MachineLocation P, Point At) const {
  if (At.Next == Function.block(At.Block).End)
    return Exit[(At.Block * Layout.size()) + P];
  return stayAt(P, before(At.Next))->Content;
}

ArrayRef<Term> MachineValueTable::heldOnEdge(unsigned From, unsigned To) const {
  const MachineBasicBlock &Successor = Function.machineBlock(To);
  if (Successor.isEHPad() || Successor.isInlineAsmBrIndirectTarget())
    if (auto It = EarlyExit.find(From); It != EarlyExit.end())
      return It->second;
  return ArrayRef(Exit).slice(From * Layout.size(), Layout.size());
}

Term MachineValueTable::edgeCondition(unsigned From, unsigned To) const {
  const MachineBasicBlock *Successor = &Function.machineBlock(To);
  if (Successor->isEHPad() || Successor->isInlineAsmBrIndirectTarget())
    return nullptr;
  Term Taken = Terms.constant(1, 0);
  Term Reached = Terms.constant(1, 1);
  for (const MachineInstr &MI : Function.machineBlock(From).terminators()) {
    if (!MI.isBranch())
      continue;
    const MachineOperand *Goal =
        find_if(MI.operands(), std::mem_fn(&MachineOperand::isMBB));
    if (MI.isIndirectBranch() || MI.isInlineAsm() || Goal == MI.operands_end())
      return nullptr;
    auto ContentOf = [&](MachineLocation P) {
      return P == NoLocation ? nullptr
                             : contentAt(P, {From, Function.indexOf(MI)});
    };
    Term Jumps = MI.isConditionalBranch()
                     ? Processor.branchCondition(
                           MI, ContentOf(Layout.flags()),
                           ContentOf(Layout.placeOf(MI.getOperand(0))), Terms)
                     : Terms.constant(1, 1);
    if (Goal->getMBB() == Successor)
      Taken =
          Terms.binary(Op::Or, Taken, Terms.binary(Op::And, Reached, Jumps));
    Reached = Terms.binary(Op::And, Reached, Terms.bitNot(Jumps));
  }
  return To == From + 1 ? Terms.binary(Op::Or, Taken, Reached) : Taken;
}

Term MachineValueTable::loadedBy(unsigned Instruction, int64_t Offset,
                                 unsigned Width) {
  if (Function.instructions()[Instruction]->isCall())
    return nullptr;
  return Heap.load(stayAt(Layout.memory(), before(Instruction))->Content,
                   Terms.add(Machine.addressUsedBy(Instruction), Offset),
                   Width);
}

} // namespace salvor
