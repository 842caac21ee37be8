//===- UnfoldSelect.h - Selects into branches -------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_TRANSFORMS_UNFOLDSELECT_H
#define SALVOR_LIB_TRANSFORMS_UNFOLDSELECT_H

namespace llvm {
class BasicBlock;
class PHINode;
class SelectInst;
} // namespace llvm

namespace salvor {

/// Replaces \p Select and the jump that ends its block by a branch. Its only
/// use must be \p Phi, in the block that the jump goes to.
void unfoldIntoPhi(llvm::SelectInst &Select, llvm::PHINode &Phi);

/// Replaces \p Select by a branch and a phi, and returns the phi's block, which
/// holds the rest of the old one.
llvm::BasicBlock &unfoldInPlace(llvm::SelectInst &Select);

} // namespace salvor

#endif // SALVOR_LIB_TRANSFORMS_UNFOLDSELECT_H
