//===- GatingFunction.h - A phi as a select ---------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_ANALYSIS_GATINGFUNCTION_H
#define SALVOR_LIB_ANALYSIS_GATINGFUNCTION_H

#include "Analysis/Graph.h"
#include "salvor/Term/Term.h"

namespace salvor {

/// A larger gating function is unknown.
constexpr unsigned MaxGateSize = 400;

/// The blocks whose branches decide how \p Block is entered, in reverse
/// postorder. It is empty if there are too many, or if \p Block heads a loop.
llvm::SmallVector<unsigned, 8> getGatingRegion(const Graph &Flow,
                                               unsigned Block);

struct PhiDescription {
  llvm::function_ref<Term(unsigned From)> GetIncomingValue;
  /// When a block goes to its successor of the given index, which is not the
  /// last one.
  llvm::function_ref<Term(unsigned Block, unsigned Successor)> GetCondition;
  llvm::function_ref<bool(Term)> IsUndefined;
};

/// The phi \p Phi at \p Block as a select on the branches that lead there. Each
/// condition is that of the last time that its branch ran: whatever loops lie
/// before the phi, the path from their last iteration to it has no cycle.
Term buildGatingFunction(TermContext &Terms, const Graph &Flow, unsigned Block,
                         const PhiDescription &Phi);

} // namespace salvor

#endif // SALVOR_LIB_ANALYSIS_GATINGFUNCTION_H
