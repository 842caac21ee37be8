//===- MergeCommon.h - The pass salvor-merge-common -------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_TRANSFORMS_MERGECOMMON_H
#define SALVOR_TRANSFORMS_MERGECOMMON_H

#include "llvm/IR/PassManager.h"

namespace salvor {

/// Does once what the arms of a branch each do: hoists and sinks common
/// instructions, stores and calls, folds phis of like operations, and turns a
/// conditional store into the store of a select.
struct MergeCommonPass : llvm::PassInfoMixin<MergeCommonPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &Analyses);
};

} // namespace salvor

#endif // SALVOR_TRANSFORMS_MERGECOMMON_H
