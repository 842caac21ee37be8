//===- MachineCode.cpp - The final instructions of a function -------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Analysis/MachineCode.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Function.h"

using namespace llvm;

namespace salvor {

Code::Code(const MachineFunction &MF)
    : MF(MF), BlockIndex(MF.getNumBlockIDs()) {
  for (const MachineBasicBlock &MBB : MF) {
    for (const MachineInstr &MI : MBB)
      if (isExecuted(MI))
        Instructions.push_back(&MI);
    BlockIndex[MBB.getNumber()] = MachineBlocks.size();
    BlockOf.resize(Instructions.size(), MachineBlocks.size());
    MachineBlocks.push_back(&MBB);
    addBlock(Instructions.size());
  }
  InstructionIndex.reserve(Instructions.size());
  for (auto [Index, MI] : enumerate(Instructions))
    InstructionIndex[MI] = Index;
  for (auto [Index, MBB] : enumerate(MachineBlocks))
    for (const MachineBasicBlock *Successor : MBB->successors())
      addEdge(Index, indexOf(*Successor));
  analyze();
}

const MachineOperand *targetOf(const MachineInstr &Call) {
  // On Thumb, the condition and its register come first.
  unsigned Index = Call.findFirstPredOperandIdx() == 0 ? 2 : 0;
  return Index < Call.getNumOperands() ? &Call.getOperand(Index) : nullptr;
}

const Function *calleeOf(const MachineInstr &Call) {
  const MachineOperand *Target = targetOf(Call);
  return Target && Target->isGlobal() ? dyn_cast<Function>(Target->getGlobal())
                                      : nullptr;
}

bool callsRoutine(const MachineInstr &Call) {
  const MachineOperand *Target = targetOf(Call);
  return !Target || Target->isSymbol();
}

bool isConditional(const MachineInstr &MI) {
  return MI.getDesc().isPredicable() && !MI.isBranch() &&
         MI.getMF()->getSubtarget().getInstrInfo()->isPredicated(MI);
}

} // namespace salvor
