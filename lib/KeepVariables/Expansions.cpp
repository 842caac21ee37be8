//===- Expansions.cpp - Links through pseudo-instructions -----------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "KeepVariables/Expansions.h"
#include "CodeGen/Analysis/MachineLocations.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace salvor {

void Expansions::begin(const MachineFunction &MF) {
  // A numbered phi gets a debug instruction, and those can change the code.
  if (!MF.getFunction().hasFnAttribute(KeptMark))
    return;
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      if (MI.usesCustomInsertionHook() && MI.peekDebugInstrNum() &&
          MI.getNumExplicitDefs() == 1 && MI.getOperand(0).getReg().isVirtual())
        Numbered.emplace_back(MI.peekDebugInstrNum(),
                              MI.getOperand(0).getReg());
}

void Expansions::end(MachineFunction &MF) {
  for (auto [Number, Result] : std::exchange(Numbered, {}))
    if (MachineInstr *Now = MF.getRegInfo().getUniqueVRegDef(Result);
        Now && Now->isPHI() && !Now->peekDebugInstrNum())
      Now->setDebugInstrNum(Number);
}

} // namespace salvor
