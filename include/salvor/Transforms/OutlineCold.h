//===- OutlineCold.h - Hot/cold splitting -----------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_TRANSFORMS_OUTLINECOLD_H
#define SALVOR_TRANSFORMS_OUTLINECOLD_H

#include "llvm/IR/PassManager.h"

namespace salvor {

/// salvor-outline-cold: moves code that seldom runs into functions of its own.
/// Attributes, paths that end in `unreachable` and profile data say which.
struct OutlineColdPass : llvm::PassInfoMixin<OutlineColdPass> {
  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &Analyses) const;

  /// The size of a call without arguments, in instructions. If it is negative,
  /// all cold code is outlined.
  int CallCost = 2;
};

} // namespace salvor

#endif // SALVOR_TRANSFORMS_OUTLINECOLD_H
