//===- MachineValueTable.h --------------------------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_ANALYSIS_MACHINEVALUETABLE_H
#define SALVOR_LIB_CODEGEN_ANALYSIS_MACHINEVALUETABLE_H

#include "Analysis/SSAVariable.h"
#include "CodeGen/Analysis/MachineState.h"

namespace salvor {

/// The result of numbering the values of a function's machine code.
class MachineValueTable final : public Joins {
public:
  /// A content, and the position from which a place has it.
  struct Stay {
    Position Begin;
    Term Content;
  };

  MachineValueTable(const Code &Function, Target &Processor,
                    TermContext &Terms);

  const Code &code() const { return Function; }
  const MachineLocations &places() const { return Layout; }
  Target &target() const { return Processor; }
  TermContext &terms() const override { return Terms; }
  Memory &memory() { return Heap; }

  /// All the contents of \p P in order. The first begins at position 0, and a
  /// last one at Never.
  llvm::ArrayRef<Stay> staysOf(MachineLocation P) const { return Stays[P]; }
  /// The stay that covers \p At. The next one follows it in memory.
  const Stay *stayAt(MachineLocation P, Position At) const;

  Term contentAt(MachineLocation P, Point At) const;
  Term contentAfter(MachineLocation P, unsigned Instruction) const {
    return contentAt(P, {Function.blockOf(Instruction), Instruction + 1});
  }
  Term contentOnEntry(MachineLocation P, unsigned Block) const {
    return Entry[(Block * Layout.size()) + P];
  }
  llvm::ArrayRef<Term> heldOnEntry(unsigned Block) const override {
    return llvm::ArrayRef(Entry).slice(Block * Layout.size(), Layout.size());
  }
  llvm::ArrayRef<Term> heldOnEdge(unsigned From, unsigned To) const override;

  Term edgeCondition(unsigned From, unsigned To) const override;

  /// What \p Instruction loads from or, for a call, goes to.
  Term addressUsedBy(unsigned Instruction) const {
    return Machine.addressUsedBy(Instruction);
  }

  /// The \p Width bits that lie \p Offset bytes from what \p Instruction loads.
  Term loadedBy(unsigned Instruction, int64_t Offset, unsigned Width);

private:
  friend class ValueNumbering;

  const Code &Function;
  Target &Processor;
  TermContext &Terms;
  MachineLocations Layout;
  Memory Heap;
  State Machine;
  /// For each block, the contents of all places.
  std::vector<Term> Entry, Exit;
  /// The same for the blocks that can also be left in mid-instruction.
  llvm::DenseMap<unsigned, std::vector<Term>> EarlyExit;
  std::vector<std::vector<Stay>> Stays;
};

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_ANALYSIS_MACHINEVALUETABLE_H
