//===- MiddleEnd.h - Salvor's passes in the optimizer -----------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_PLUGIN_MIDDLEEND_H
#define SALVOR_LIB_PLUGIN_MIDDLEEND_H

#include "LTO/ModuleState.h"
#include <memory>

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace salvor {

/// Has the default pipelines of \p Builder follow what variables mean.
void addMiddleEndPasses(llvm::PassBuilder &Builder);

/// What was learned of \p M, if this thread has just optimized it.
std::shared_ptr<ModuleState> takeModuleState(const llvm::Module &M);

} // namespace salvor

#endif // SALVOR_LIB_PLUGIN_MIDDLEEND_H
