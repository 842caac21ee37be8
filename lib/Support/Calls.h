//===- Calls.h - Calls other than intrinsics --------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_SUPPORT_CALLS_H
#define SALVOR_LIB_SUPPORT_CALLS_H

#include "llvm/IR/IntrinsicInst.h"

namespace salvor {

/// Whether \p I is a call, other than of an intrinsic.
inline bool isRealCall(const llvm::Instruction &I) {
  return llvm::isa<llvm::CallBase>(I) && !llvm::isa<llvm::IntrinsicInst>(I);
}

inline bool hasRealCall(const llvm::BasicBlock *BB) {
  return llvm::any_of(*BB, isRealCall);
}

} // namespace salvor

#endif // SALVOR_LIB_SUPPORT_CALLS_H
