//===- Origins.h - What machine records were in the IR ----------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Instruction selection loses many operands of records, and the widths of all.
// Adding records to carry them could change the machine code. Instead, each
// record gets its own copy of its location, which its machine instruction
// inherits, and the rest is kept here.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_VALUEMAPPING_ORIGINS_H
#define SALVOR_LIB_CODEGEN_VALUEMAPPING_ORIGINS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/DebugProgramInstruction.h"

namespace llvm {
class FunctionVarLocs;
} // namespace llvm

namespace salvor {

/// A record as instruction selection was given it.
struct OriginalRecord {
  llvm::DIExpression *Expression;
  llvm::SmallVector<const llvm::Value *, 1> Operands;
  const llvm::BasicBlock *Block;
  const llvm::DILocalVariable *Variable;
  const llvm::DILocation *Location;
  /// The next record of the same variable in the block, as an index, or 0.
  unsigned Next = 0;
  /// The location of the last call in front of it in the block.
  const llvm::DILocation *Call = nullptr;
  /// That of the first call behind it.
  const llvm::DILocation *NextCall = nullptr;
  /// Set by linkValues() if instruction selection has lost the record, or moved
  /// it past a call or another of its variable's.
  bool IsDisplaced = false;
};

/// Follows one function from the IR into machine code.
class Origins {
public:
  /// Marks the records of \p F, which are \p Tracked if it is given.
  Origins(llvm::Function &F, const llvm::FunctionVarLocs *Tracked);

  llvm::ArrayRef<OriginalRecord> records() const { return Records; }
  /// The record that \p MI was made from, if that is certain.
  const OriginalRecord *recordOf(const llvm::MachineInstr &MI) const;

  /// Records name an instruction by a number, which a copy of it lacks. This
  /// gives the numbered instructions of \p MF a mark that copies do share.
  void markNumbered(llvm::MachineFunction &MF);
  /// Where records name registers instead, the instructions that give values
  /// are numbered here, while each has a virtual register of its own.
  void linkValues(llvm::MachineFunction &MF);
  const auto &links() const { return Links; }
  /// The instruction that gives the low or high half of \p V, if that takes two
  /// registers.
  const llvm::MachineOperand *halfOf(const llvm::Value &V, bool IsHigh) const {
    auto It = Halves.find({&V, IsHigh});
    return It == Halves.end() ? nullptr : &It->second;
  }
  /// The mark of \p MI, if it has one.
  const llvm::MDNode *markOf(const llvm::MachineInstr &MI) const;
  /// The mark that went to the instruction with \p Number, if any did.
  const llvm::MDNode *markOfNumber(unsigned Number) const {
    return Marks.lookup(Number);
  }
  /// Lets \p Add add records to \p MF, which stay until returnRecords().
  void borrowRecords(llvm::MachineFunction &MF, llvm::function_ref<void()> Add);
  void returnRecords(llvm::MachineFunction &MF) const;

  /// Takes all marks off again.
  void unmark(llvm::MachineFunction &MF) const;

private:
  void findDisplaced(const llvm::MachineFunction &MF);
  std::vector<OriginalRecord> Records;
  llvm::DenseMap<const llvm::DILocation *, unsigned> RecordAt;
  llvm::DenseMap<unsigned, llvm::MDNode *> Marks;
  std::optional<llvm::DenseSet<const llvm::MachineInstr *>> OwnRecords;
  llvm::MapVector<const llvm::Value *, llvm::MachineOperand> Links;
  llvm::DenseMap<std::pair<const llvm::Value *, unsigned>, llvm::MachineOperand>
      Halves;
};

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_VALUEMAPPING_ORIGINS_H
