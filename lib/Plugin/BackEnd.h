//===- BackEnd.h - Salvor's passes in the code generator --------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_PLUGIN_BACKEND_H
#define SALVOR_LIB_PLUGIN_BACKEND_H

namespace llvm {
class TargetMachine;
class TargetPassConfig;
} // namespace llvm

namespace salvor {

/// Adds Salvor to the pipeline that \p Config is about to build.
void addBackEndPasses(llvm::TargetMachine &TM, llvm::TargetPassConfig &Config);

} // namespace salvor

#endif // SALVOR_LIB_PLUGIN_BACKEND_H
