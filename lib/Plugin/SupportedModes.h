//===- SupportedModes.h - Which builds Salvor describes ---------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_PLUGIN_SUPPORTEDMODES_H
#define SALVOR_LIB_PLUGIN_SUPPORTEDMODES_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Function;
class Module;
class TargetMachine;
class Triple;
} // namespace llvm

namespace salvor {

/// Whether \p F is optimized and has variables to describe.
bool needsSalvor(const llvm::Function &F, const llvm::TargetMachine &TM);

/// Whether Salvor has the semantics of \p Target.
bool isCovered(const llvm::Triple &Target);

/// The mode of this build that Salvor does not cover, or an empty string.
llvm::StringRef uncoveredMode(const llvm::Module &M,
                              const llvm::TargetMachine &TM);

/// The same, as far as the module alone tells.
llvm::StringRef uncoveredMode(const llvm::Module &M);

/// Whether the machine analysis can follow the frame of \p F.
bool canFollow(const llvm::Function &F);

} // namespace salvor

#endif // SALVOR_LIB_PLUGIN_SUPPORTEDMODES_H
