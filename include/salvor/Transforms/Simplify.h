//===- Simplify.h - The pass salvor-simplify --------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_TRANSFORMS_SIMPLIFY_H
#define SALVOR_TRANSFORMS_SIMPLIFY_H

#include "llvm/IR/PassManager.h"

namespace salvor {

/// Eliminates common subexpressions and dead code, and narrows casts. The
/// records of whatever it deletes are salvaged.
struct SimplifyPass : llvm::PassInfoMixin<SimplifyPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &Analyses);
};

} // namespace salvor

#endif // SALVOR_TRANSFORMS_SIMPLIFY_H
