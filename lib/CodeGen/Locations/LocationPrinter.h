//===- LocationPrinter.h - Machine values as text ---------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_LOCATIONS_LOCATIONPRINTER_H
#define SALVOR_LIB_CODEGEN_LOCATIONS_LOCATIONPRINTER_H

#include "CodeGen/Analysis/MachineValueTable.h"
#include "Equivalence/SymbolResolver.h"

namespace salvor {

/// Prints each instruction with the registers and slots that it changes.
void printMachineValues(llvm::raw_ostream &OS,
                        const MachineValueTable &Machine);

/// Prints the locations that are chosen for one function, and counts them by
/// provenance, as `-salvor-print` asks.
class LocationPrinter {
public:
  explicit LocationPrinter(const Code &Function);

  /// \p Origin is the least certain one of \p Pieces.
  void addRange(const llvm::DILocalVariable &Variable, Interval During,
                llvm::ArrayRef<Piece> Pieces, Provenance Origin);
  void finish() const;

private:
  const Code &Function;
  bool PrintsRanges;
  /// For each provenance, how many instructions its ranges cover.
  std::array<uint64_t, ProvenanceCount> InstructionCounts = {};
};

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_LOCATIONS_LOCATIONPRINTER_H
