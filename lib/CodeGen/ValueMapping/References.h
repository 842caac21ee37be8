//===- References.h - The values that machine records name ------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_VALUEMAPPING_REFERENCES_H
#define SALVOR_LIB_CODEGEN_VALUEMAPPING_REFERENCES_H

#include "CodeGen/LocationSolver/LocationSolver.h"
#include "CodeGen/ValueMapping/Origins.h"

namespace salvor {

/// A DBG_VALUE, DBG_VALUE_LIST or DBG_INSTR_REF.
struct MachineRecord {
  const llvm::MachineInstr *MI;
  Point At;
};

/// Resolves the operands of a function's machine records to terms.
class References {
public:
  References(const MachineValueTable &Machine, const Origins &Original,
             LocationSolver &Finder);

  /// In the order of the code.
  llvm::ArrayRef<MachineRecord> records() const { return Records; }

  /// The value of \p Operand at \p At. It has \p Width bits or, if that is 0,
  /// those of its register. An instruction reference needs no point.
  Term valueOf(const llvm::MachineOperand &Operand, std::optional<Point> At,
               unsigned Width);

  /// Whether the instruction reference \p Operand defines \p Phi on each edge
  /// into the block of \p Phi.
  bool coversAllEdges(const llvm::MachineOperand &Operand,
                      const llvm::PHINode &Phi) const;

private:
  /// Where a numbered value is defined: by an instruction or by a DBG_PHI.
  struct Definition {
    const llvm::MachineInstr *MI;
    Point At;
  };

  /// The operand that defines \p Name. The subregister indices of the
  /// substitutions are appended to \p Subregisters.
  llvm::MachineFunction::DebugInstrOperandPair applySubstitutions(
      llvm::MachineFunction::DebugInstrOperandPair Name,
      llvm::SmallVectorImpl<unsigned> *Subregisters = nullptr) const;
  Term valueOfNumber(llvm::MachineFunction::DebugInstrOperandPair Name,
                     std::optional<Point> At, unsigned Width);
  Term valueDefinedBy(const Definition &D, unsigned Operand, unsigned Offset,
                      unsigned Width) const;
  Term bitsOf(llvm::MCRegister Register, Term Content, unsigned Offset,
              unsigned Width) const;

  const MachineValueTable &Machine;
  const Origins &Original;
  LocationSolver &Finder;
  std::vector<MachineRecord> Records;
  llvm::DenseMap<unsigned, llvm::SmallVector<Definition, 1>> ByNumber;
  llvm::DenseMap<const llvm::MDNode *, llvm::SmallVector<Definition, 1>> ByMark;
  llvm::DenseMap<llvm::MachineFunction::DebugInstrOperandPair,
                 const llvm::MachineFunction::DebugSubstitution *>
      Substitutions;
  /// The values that have several different definitions.
  llvm::DenseMap<std::tuple<unsigned, unsigned, unsigned>,
                 std::unique_ptr<SSAVariable>>
      Copied;
};

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_VALUEMAPPING_REFERENCES_H
