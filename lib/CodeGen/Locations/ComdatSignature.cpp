//===- ComdatSignature.cpp - Tell inline copies apart ---------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Locations/ComdatSignature.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCContext.h"

using namespace llvm;

namespace salvor {

static stable_hash hashOperand(const MachineOperand &Operand) {
  if (Operand.isReg())
    return Operand.getReg().id();
  if (Operand.isImm())
    return Operand.getImm();
  if (Operand.isMBB())
    return Operand.getMBB()->getNumber();
  if (Operand.isGlobal() && !Operand.getGlobal()->hasPrivateLinkage())
    return xxh3_64bits(Operand.getGlobal()->getName()) + Operand.getOffset();
  return 0;
}

void addComdatSignature(MachineFunction &MF) {
  if (!MF.getFunction().hasComdat())
    return;
  stable_hash Hash = xxh3_64bits(MF.getName());
  MachineInstr *First = nullptr;
  for (MachineBasicBlock &MBB : MF) {
    for (MachineInstr &MI : MBB) {
      if (MI.isMetaInstruction())
        continue;
      if (!First && !MI.getPreInstrSymbol())
        First = &MI;
      Hash = stable_hash_combine(Hash, MI.getOpcode());
      for (const MachineOperand &Operand : MI.explicit_operands())
        Hash = stable_hash_combine(Hash, hashOperand(Operand));
    }
  }
  if (First)
    First->setPreInstrSymbol(MF, MF.getContext().getOrCreateSymbol(
                                     "salvor.copy." + utohexstr(Hash)));
}

} // namespace salvor
