//===- MergeSteps.h - The steps of salvor-merge-common ----------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each step returns whether it changed anything.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_TRANSFORMS_MERGESTEPS_H
#define SALVOR_LIB_TRANSFORMS_MERGESTEPS_H

#include "llvm/IR/Dominators.h"

namespace salvor {

/// How many instructions of a block a step looks past.
constexpr unsigned MergeWindow = 20;

/// Whether \p I may become one with a like instruction of another block.
bool isMergeable(const llvm::Instruction &I);

/// Moves into \p Fork what all its successors start with.
bool hoistFromSuccessors(llvm::BasicBlock &Fork,
                         const llvm::DominatorTree &Dominators);

/// Moves into \p Join what its predecessors end with or feed to its phis. If
/// only some of them agree, those get a join of their own.
bool sinkFromPredecessors(llvm::BasicBlock &Join,
                          llvm::DominatorTree &Dominators);

/// Moves into \p Fork a store that only one way out of it makes.
bool speculateStore(llvm::BasicBlock &Fork,
                    const llvm::DominatorTree &Dominators);

} // namespace salvor

#endif // SALVOR_LIB_TRANSFORMS_MERGESTEPS_H
