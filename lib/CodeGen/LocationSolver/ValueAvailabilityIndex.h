//===- ValueAvailabilityIndex.h ---------------------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_LOCATIONSOLVER_VALUEAVAILABILITYINDEX_H
#define SALVOR_LIB_CODEGEN_LOCATIONSOLVER_VALUEAVAILABILITYINDEX_H

#include "CodeGen/Analysis/MachineValueTable.h"

namespace salvor {

/// An index from a term to the places that ever hold it or something that it
/// can be inverted from, and to the branches that say what it is.
class ValueAvailabilityIndex {
public:
  /// Wherever Block dominates, Whole equals Value.
  struct Fact {
    unsigned Block;
    Term Whole, Value;
  };

  explicit ValueAvailabilityIndex(const MachineValueTable &Machine);

  /// Notes that \p A and \p B are equal wherever \p Block dominates.
  void equate(Term A, Term B, unsigned Block = 0);
  /// How often the loop at \p Header has gone round, if that can be told.
  Term countOf(unsigned Header) const { return Counts.lookup(Header); }

  llvm::ArrayRef<MachineLocation> placesOf(Term T);
  llvm::ArrayRef<Fact> factsOf(Term T) const;

  /// The first position after \p At at which one of placesOf(T) gains it.
  Position nextArrival(Term T, Position At) const;

private:
  struct Arrival {
    Position At;
    MachineLocation Where;
  };

  void indexPlaces();
  void addFact(unsigned Block, Term Whole, Term Value);
  void addFacts(unsigned Block, Term Condition);
  llvm::ArrayRef<Arrival> arrivalsOf(Term T) const;

  const MachineValueTable &Machine;
  /// Grouped by term id, and in order of position within a group.
  std::vector<Arrival> Arrivals;
  std::vector<unsigned> FirstArrival;
  llvm::DenseMap<Term, llvm::ArrayRef<MachineLocation>> PlacesOf;
  llvm::BumpPtrAllocator Allocator;
  llvm::DenseMap<unsigned, Term> Counts;
  llvm::DenseMap<Term, llvm::SmallVector<Fact, 1>> Facts;
};

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_LOCATIONSOLVER_VALUEAVAILABILITYINDEX_H
