//===- ComposedFunction.h - The source of optimized IR ----------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_EQUIVALENCE_COMPOSEDFUNCTION_H
#define SALVOR_LIB_EQUIVALENCE_COMPOSEDFUNCTION_H

#include "Equivalence/TrackedModule.h"
#include "SourceModel/ComposedModel.h"

namespace salvor {

/// The composed model of an optimized function, and which of its events the
/// instructions of that function are.
class ComposedFunction : public ComposedModel {
public:
  ComposedFunction(TrackedModule &Sources, const OptimizedFunction &Code,
                   ModuleModel::Entry &Root);

  /// The inlined calls that are copies of an instance. Null is the function's.
  llvm::ArrayRef<const llvm::DILocation *> getCopies(unsigned Index) const {
    return Copies[Index];
  }
  /// The instances that the inlined call \p InlinedAt may be.
  llvm::ArrayRef<unsigned>
  getInstances(const llvm::DILocation *InlinedAt) const;

  /// The composed steps that have the location \p At. In a callee without a
  /// model, that is the call.
  llvm::SmallVector<unsigned, 4> findSteps(const llvm::DILocation *At) const;
  llvm::SmallVector<unsigned, 1> findEvents(const llvm::DILocation *At) const;

  /// The events that an OptimizedCall may be, and the reverse.
  llvm::ArrayRef<unsigned> getEventsOfCall(unsigned CallIndex) const {
    return EventsOfCall[CallIndex];
  }
  llvm::ArrayRef<unsigned> getCallsOfEvent(unsigned Event) const {
    return CallsOfEvent[Event];
  }
  /// Whether the optimized code does \p Event through an unknown pointer.
  bool isIndirectWrite(unsigned Event) const { return IndirectWrites[Event]; }

private:
  /// A source position in one inlined copy: InlinedAt, line and column.
  using CallSite = std::tuple<const llvm::DILocation *, unsigned, unsigned>;

  ModuleModel::Entry *selectCallee(unsigned Index, const SourceCall &Call);
  llvm::SmallVector<unsigned, 1> findCalls(unsigned Index,
                                           const SourceCall &Call) const;

  TrackedModule &Sources;
  const OptimizedFunction &Code;
  std::vector<llvm::SmallVector<const llvm::DILocation *, 1>> Copies;
  llvm::DenseMap<const llvm::DILocation *, llvm::SmallVector<unsigned, 1>>
      InstancesOfCopy;
  llvm::DenseMap<
      CallSite,
      llvm::SmallVector<
          std::pair<const llvm::DISubprogram *, const llvm::DILocation *>, 1>>
      InlinedCalls;
  llvm::DenseMap<CallSite, llvm::SmallVector<unsigned, 1>> LocatedCalls;
  /// The calls that have lost their location by being merged, by callee.
  llvm::DenseMap<const llvm::DISubprogram *, llvm::SmallVector<unsigned, 1>>
      MergedCalls;
  llvm::DenseMap<
      std::pair<const llvm::DILocation *, const llvm::DISubprogram *>,
      llvm::SmallVector<const llvm::DILocation *, 1>>
      MergedInlinedCalls;
  std::vector<llvm::SmallVector<unsigned, 1>> EventsOfCall, CallsOfEvent;
  llvm::BitVector IndirectWrites;
  /// How many more steps may be composed for callees that have left no trace.
  int64_t StepBudget;
};

/// Whether \p At is what is left of the locations of several instructions.
bool isMerged(const llvm::DILocation &At);

} // namespace salvor

#endif // SALVOR_LIB_EQUIVALENCE_COMPOSEDFUNCTION_H
