//===- MachineCode.h - The final instructions of a function -----*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_ANALYSIS_MACHINECODE_H
#define SALVOR_LIB_CODEGEN_ANALYSIS_MACHINECODE_H

#include "Analysis/Graph.h"
#include "DwarfEmitter/Description.h"
#include "llvm/CodeGen/MachineFunction.h"

namespace salvor {

/// A function's instructions and blocks, numbered in the order of addresses.
/// Debug and other meta instructions have no number.
class Code : public Graph {
public:
  explicit Code(const llvm::MachineFunction &MF);

  /// Whether \p MI gets a number.
  static bool isExecuted(const llvm::MachineInstr &MI) {
    return !MI.isMetaInstruction() ||
           MI.getOpcode() == llvm::TargetOpcode::MEMBARRIER;
  }

  const llvm::MachineFunction &function() const { return MF; }
  llvm::ArrayRef<const llvm::MachineInstr *> instructions() const {
    return Instructions;
  }
  const llvm::MachineBasicBlock &machineBlock(unsigned Index) const {
    return *MachineBlocks[Index];
  }

  unsigned indexOf(const llvm::MachineBasicBlock &MBB) const {
    return BlockIndex[MBB.getNumber()];
  }
  /// The number of \p MI, which must have one.
  unsigned indexOf(const llvm::MachineInstr &MI) const {
    return InstructionIndex.at(&MI);
  }
  unsigned blockOf(unsigned Instruction) const { return BlockOf[Instruction]; }
  Point pointAt(Position P) const { return {BlockOf[P / 2], P / 2}; }
  Position end() const { return before(Instructions.size()); }

private:
  const llvm::MachineFunction &MF;
  std::vector<const llvm::MachineInstr *> Instructions;
  std::vector<const llvm::MachineBasicBlock *> MachineBlocks;
  std::vector<unsigned> BlockIndex, BlockOf;
  llvm::DenseMap<const llvm::MachineInstr *, unsigned> InstructionIndex;
};

/// The operand that says where \p Call goes, if it has any.
const llvm::MachineOperand *targetOf(const llvm::MachineInstr &Call);
/// The function that \p Call names, if any.
const llvm::Function *calleeOf(const llvm::MachineInstr &Call);
/// Whether \p Call goes to one of the compiler's own routines, such as memcpy.
bool callsRoutine(const llvm::MachineInstr &Call);

/// Whether \p MI, though no branch, has an effect only under a condition.
bool isConditional(const llvm::MachineInstr &MI);

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_ANALYSIS_MACHINECODE_H
