//===- ThreadJumps.h - Jump threading ---------------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_TRANSFORMS_THREADJUMPS_H
#define SALVOR_TRANSFORMS_THREADJUMPS_H

#include "llvm/IR/PassManager.h"

namespace salvor {

/// salvor-thread-jumps: where the way into a block decides the way out, gives
/// that edge a copy of the block without the branch.
struct ThreadJumpsPass : llvm::PassInfoMixin<ThreadJumpsPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &Analyses);
};

} // namespace salvor

#endif // SALVOR_TRANSFORMS_THREADJUMPS_H
