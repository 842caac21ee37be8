//===- Trials.h - Compares runs before and after a pass ---------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A function is run on a few inputs when the checker first sees it, and what
// its variables hold at each event is kept as the truth. After each pass it is
// run again. So a value that one pass hides and another brings back wrong is
// still judged against the source.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CHECK_TRIALS_H
#define SALVOR_LIB_CHECK_TRIALS_H

#include "Check/Change.h"
#include "Check/View.h"

namespace salvor::check {

/// What the trials of all of a module's functions share.
struct Court {
  World Shared;
  Debugger Target;
  KindSet Wanted;
  /// A factor for the number of inputs.
  unsigned Effort;
  /// Variables that have been wrong. Their inlined copies are no standard.
  llvm::DenseSet<const llvm::DILocalVariable *> Spoiled = {};
};

/// One input, and what the source does with it.
struct Trial {
  Input In;
  Trace Truth = {};
  /// For each sighting of the truth that is now wrong, though no debugger would
  /// show it: the index of its finding among the function's suspects.
  llvm::DenseMap<unsigned, unsigned> Hidden{};
  /// Hashes of the lines that ran, and of the values that each scalar took.
  llvm::DenseSet<uint64_t> Lines = {}, Values = {};
  /// For each scalar that has been seen, whether all its values are known.
  llvm::DenseMap<unsigned, bool> IsComplete{};
};

/// The trials of one function.
struct Trials {
  std::vector<Trial> All;
  std::vector<Finding> Suspects;
};

/// Looks for wrong-value and wrong-location in \p C, and brings \p Own up to
/// date. If \p IsJudged is false it does only the latter.
void runTrials(Court &Rules, Trials &Own, const Change &C, bool IsJudged);

/// A variable that shows a wrong value.
struct Mismatch {
  /// The record that gives the value, and the instruction at which it shows.
  const Record &Source;
  const Inst &Where;
  /// As in a Sighting.
  unsigned Word;
  Cell Shown;
  /// The value in the source, if there is just one, and the bits that differ.
  std::optional<uint64_t> Truth;
  uint64_t Differing;
};

/// The finding for \p M, which shows on \p In after \p Time events.
Finding describe(const Change &C, const Mismatch &M, const Input &In,
                 unsigned Time);

} // namespace salvor::check

#endif // SALVOR_LIB_CHECK_TRIALS_H
