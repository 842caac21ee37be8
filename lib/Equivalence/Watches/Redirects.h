//===- Redirects.h - Records that were moved to another value ---*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Loop strength reduction (LSR) moves records. Unless a record has an
// argument list or an empty expression, it puts its own induction variable in
// place of a lost operand, and leaves out how the two are related:
//
//   record(i + 3)                           left = n - i; record(left + 3)
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_EQUIVALENCE_WATCHES_REDIRECTS_H
#define SALVOR_LIB_EQUIVALENCE_WATCHES_REDIRECTS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/ValueHandle.h"

namespace salvor {

/// Watches the records that LSR may redirect.
class InductionWatch {
public:
  void begin(llvm::Function &F);
  /// Flags the records that have been moved since begin().
  void end(llvm::Function &F);

private:
  struct Watched {
    const llvm::DIExpression *Expression;
    llvm::WeakTrackingVH Operand;
  };
  llvm::DenseMap<const llvm::DbgVariableRecord *, Watched> Records;
};

/// Says that \p R no longer names the value that it was made for.
void flagAsRedirected(llvm::DbgVariableRecord &R);

/// Whether the record with the location \p At has been flagged. The flag is in
/// the location, where copies inherit it and no pass minds it.
inline bool isRedirected(const llvm::DILocation &At) {
  return At.isImplicitCode();
}

} // namespace salvor

#endif // SALVOR_LIB_EQUIVALENCE_WATCHES_REDIRECTS_H
