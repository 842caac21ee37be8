//===- Members.h - Copies split into members --------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_KEEP_MEMBERS_H
#define SALVOR_LIB_KEEP_MEMBERS_H

#include "llvm/IR/Function.h"

namespace salvor {

/// Turns `local = *p` in the unoptimized \p F into a load for each member, if
/// only that keeps the local out of the source model. The loads are anchors.
void splitCopies(llvm::Function &F);

} // namespace salvor

#endif // SALVOR_LIB_KEEP_MEMBERS_H
