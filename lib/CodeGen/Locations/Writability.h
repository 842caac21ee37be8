//===- Writability.h - Where a debugger may assign --------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_LOCATIONS_WRITABILITY_H
#define SALVOR_LIB_CODEGEN_LOCATIONS_WRITABILITY_H

#include "CodeGen/Analysis/LocationLiveness.h"
#include <bitset>

namespace salvor {

/// Decides where a debugger may assign to the storage of a variable: only where
/// the program takes the variable's value from there and from nowhere else.
class Writability {
public:
  /// A register or a slot by its location, or a stack home by a higher number.
  using Storage = unsigned;

  Writability(const MachineValueTable &Machine,
              const LocationLiveness &Liveness);

  /// The storage that the located term \p Value is at \p At, if a debugger
  /// could assign to it. A stack home counts only if \p IsScalar, since the
  /// methods and pretty printers of an aggregate need its address.
  std::optional<Storage> findStorage(Term Value, Position At, bool IsScalar);

  /// Records that a variable is shown in \p Where during \p During.
  void addOwner(Storage Where, Interval During);

  /// Evaluates all storage at \p Positions, once it has all its owners.
  void analyze(const llvm::BitVector &Positions);

  /// \p At must be one of the positions that were analyzed.
  bool isWritable(Storage Where, Position At) const {
    return Writable[Where][At];
  }
  bool isStackHome(Storage Where) const { return Where >= Layout.size(); }

private:
  /// A set of tracked values. Past 256, several share a bit.
  using ValueSet = std::bitset<256>;

  struct OwnerEvent {
    Position At;
    Storage Where;
    int CountChange;
  };

  unsigned getBitIndex(Term Key);
  Term getInductionKey(Term Join) const;
  ValueSet trackLeaves(Term Content);
  void trackStoredValues();
  ValueSet getDependencies(Term T, unsigned Depth = 0);
  ValueSet getAnchorDependencies(Term Anchor, unsigned Depth);
  void evaluate(Position At,
                llvm::ArrayRef<std::pair<MachineLocation, Term>> Live,
                llvm::ArrayRef<int> OwnerCounts);

  const MachineValueTable &Machine;
  const Code &Function;
  const MachineLocations &Layout;
  const LocationLiveness &Liveness;
  std::vector<OwnerEvent> Events;
  /// For each stack home, by its address: the values that were stored to it or
  /// loaded from it.
  llvm::MapVector<Term, ValueSet> Homes;
  llvm::DenseMap<Term, unsigned> BitIndices;
  llvm::DenseMap<Term, ValueSet> Leaves, Dependencies;
  /// For each storage that has an owner, a bit for each position.
  std::vector<llvm::BitVector> Writable;
};

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_LOCATIONS_WRITABILITY_H
