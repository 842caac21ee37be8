//===- Linkage.h - Which definition a call reaches --------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_SUPPORT_LINKAGE_H
#define SALVOR_LIB_SUPPORT_LINKAGE_H

#include "llvm/IR/GlobalValue.h"

namespace salvor {

/// Whether a use of the defined \p Global may reach a definition with another
/// meaning. LLVM ignores that for a symbol that a shared library exports,
/// unless -fsemantic-interposition is given, but the dynamic linker does not.
inline bool mayBePreempted(const llvm::GlobalValue &Global) {
  return Global.isInterposable() ||
         (!Global.isDSOLocal() && !Global.hasLinkOnceODRLinkage() &&
          !Global.hasWeakODRLinkage());
}

} // namespace salvor

#endif // SALVOR_LIB_SUPPORT_LINKAGE_H
