//===- RequiredValues.h -----------------------------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_KEEPVARIABLES_REQUIREDVALUES_H
#define SALVOR_LIB_KEEPVARIABLES_REQUIREDVALUES_H

#include "Equivalence/TrackedModule.h"
#include "KeepVariables/Selection.h"
#include "KeepVariables/Subject.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace salvor {

struct Needs {
  /// For each value, where it is needed though the program is done with it.
  llvm::MapVector<llvm::Value *, llvm::SmallVector<Demand, 4>> Gaps;
  /// Those values, and the others that variables are computed from.
  llvm::SetVector<llvm::Value *> Used;
};

/// Chooses the cheapest values from which the kept variables of \p In follow,
/// at the start of each line and inside each call. The arguments \p Stacked
/// stay where they are passed.
Needs findNeeds(Subject &In, TrackedModule &Sources,
                const OptimizedFunction &Code, const Selection &Which,
                const llvm::SmallPtrSetImpl<const llvm::Value *> &Stacked);

} // namespace salvor

#endif // SALVOR_LIB_KEEPVARIABLES_REQUIREDVALUES_H
