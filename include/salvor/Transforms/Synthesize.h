//===- Synthesize.h - Debug info for IR that has none -----------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_TRANSFORMS_SYNTHESIZE_H
#define SALVOR_TRANSFORMS_SYNTHESIZE_H

#include "llvm/IR/PassManager.h"

namespace salvor {

/// salvor-synthesize: gives a module without debug info a line for each
/// instruction and a variable for each value, in lexical blocks and inlined
/// frames that nest as the basic blocks dominate each other.
struct SynthesizePass : llvm::PassInfoMixin<SynthesizePass> {
  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &Analyses) const;

  /// Whether there are variables, or locations only.
  bool HasVariables = true;
};

/// Gives the line of an instruction in the module's file, or 0 if it has none.
using LineFinder = llvm::function_ref<unsigned(const llvm::Instruction &)>;

/// Does the work of SynthesizePass, and returns whether \p M needed it.
bool synthesizeDebugInfo(llvm::Module &M, bool HasVariables = true,
                         LineFinder FindLine = nullptr);

} // namespace salvor

#endif // SALVOR_TRANSFORMS_SYNTHESIZE_H
