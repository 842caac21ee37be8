//===- ReadOnlyRanges.h - Turn locations into values ------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_LOCATIONS_READONLYRANGES_H
#define SALVOR_LIB_CODEGEN_LOCATIONS_READONLYRANGES_H

#include "CodeGen/Locations/Writability.h"

namespace salvor {

/// Collects the ranges in which variables are shown in registers, slots and
/// stack homes, and gives them as values wherever those are not writable.
class ReadOnlyRanges {
public:
  ReadOnlyRanges(const MachineValueTable &Machine,
                 const LocationLiveness &Liveness, FunctionDescription &Result)
      : Storages(Machine, Liveness), Result(Result) {}

  /// Records that the last range of the variable that is added to the
  /// description next consists of \p Pieces during \p During.
  void addUse(const VariableDescription &Variable, Interval During,
              llvm::ArrayRef<Piece> Pieces, ExpressionOptions Options);

  /// Splits the ranges. They change only at \p StopPositions, since an
  /// unoptimized build has temporaries within a statement too.
  void apply(const llvm::BitVector &StopPositions);

private:
  /// A part of a range that lies in the variable's scope.
  struct Use {
    unsigned VariableIndex, RangeIndex;
    Interval During;
    llvm::SmallVector<Writability::Storage, 2> Where;
    /// The expression without locations, or None.
    unsigned ReadOnlyExpression;
  };

  void splitRanges(llvm::ArrayRef<Use> OwnUses,
                   const llvm::BitVector &StopPositions);

  Writability Storages;
  FunctionDescription &Result;
  std::vector<Use> Uses;
  /// The read-only form of each expression that has been used.
  llvm::DenseMap<unsigned, unsigned> ReadOnlyExpressions;
};

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_LOCATIONS_READONLYRANGES_H
