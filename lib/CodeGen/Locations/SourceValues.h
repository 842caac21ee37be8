//===- SourceValues.h - Variables as the source defines them ----*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_LOCATIONS_SOURCEVALUES_H
#define SALVOR_LIB_CODEGEN_LOCATIONS_SOURCEVALUES_H

#include "CodeGen/LineTable/SourcePositionMap.h"
#include "CodeGen/Locations/Remarks.h"
#include "CodeGen/ValueMapping/MachineValueMap.h"
#include "Equivalence/StackRegions.h"
#include "llvm/ADT/MapVector.h"

namespace salvor {

/// The values of a run of a variable's bits, position by position.
struct Timeline {
  struct Span {
    Position Begin;
    ResolvedValue Value;
    /// Whether the value is one that the variable's own records are sure to
    /// follow, so that they may stand in for it.
    bool IsRecorded;
    /// Why there is no value, if remarks are wanted.
    llvm::StringRef Reason = {};
  };

  unsigned Offset, Width;
  /// In order. Each lasts until the next, as far as the variable is in scope.
  std::vector<Span> Spans = {};

  /// Adds \p New, unless the last span continues with it.
  void append(const Span &New) {
    if (Spans.empty() || Spans.back().Value != New.Value ||
        Spans.back().IsRecorded != New.IsRecorded ||
        Spans.back().Reason != New.Reason)
      Spans.push_back(New);
  }
};

/// The width that a variable of unknown size is given. It is in memory, where
/// its size does not matter.
constexpr unsigned UnknownVariableWidth = 64;

using Timelines = llvm::MapVector<VariableKey, llvm::SmallVector<Timeline, 1>>;

/// For each call, the arguments that it no longer passes, by their index.
using DroppedArguments =
    llvm::DenseMap<unsigned,
                   llvm::SmallVector<std::pair<unsigned, ResolvedValue>, 1>>;

/// What the source model says of one machine function.
struct SourceValues {
  Timelines Variables;
  /// The targets of implicit pointers, by their number. Null is unknown.
  llvm::MapVector<VariableKey, unsigned> Pointees;
  /// The variables that stand for unnamed objects.
  llvm::SmallPtrSet<const llvm::DILocalVariable *, 4> Temporaries;
  DroppedArguments Dropped;
  llvm::BitVector StockStops;
  std::vector<AddedStop> Stops;
  /// See findCopiedStops().
  std::vector<unsigned> CopiedStops;
};

SourceValues findSourceValues(MachineValueTable &Machine,
                              MachineValueMap &Values, TrackedModule &Sources,
                              const OptimizedFunction &Original,
                              Remarks &Notes);

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_LOCATIONS_SOURCEVALUES_H
