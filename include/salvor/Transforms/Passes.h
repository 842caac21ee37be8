//===- Passes.h - The names of Salvor's passes ------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_TRANSFORMS_PASSES_H
#define SALVOR_TRANSFORMS_PASSES_H

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace salvor {

/// Lets the pipelines that \p Builder parses name Salvor's passes.
void registerPasses(llvm::PassBuilder &Builder);

} // namespace salvor

#endif // SALVOR_TRANSFORMS_PASSES_H
