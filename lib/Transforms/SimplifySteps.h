//===- SimplifySteps.h - The steps of salvor-simplify -----------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each step returns whether it changed anything. It may leave the instructions
// that it has replaced, so that they are salvaged and erased all at once.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_TRANSFORMS_SIMPLIFYSTEPS_H
#define SALVOR_LIB_TRANSFORMS_SIMPLIFYSTEPS_H

#include "llvm/Analysis/SimplifyQuery.h"
#include "llvm/IR/InstrTypes.h"

namespace salvor {

/// Replaces instructions whose value is known from a dominating one.
bool eliminateCommonSubexpressions(const llvm::SimplifyQuery &Query);

/// Replaces \p Cast by an equal computation with fewer or narrower casts.
bool narrowCast(llvm::CastInst &Cast, const llvm::SimplifyQuery &Query);

} // namespace salvor

#endif // SALVOR_LIB_TRANSFORMS_SIMPLIFYSTEPS_H
