//===- Copies.h - Records that passes copy ----------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// SimplifyCFG threads a block whose branch is decided in some predecessor. It
// copies the records, but leaves them naming the values of the original:
//
//   p = phi(0, 22); record(p); br c       record(22) on both ways, once p is 22
//
// It also folds the end of a loop into a `break` before it. The markers of the
// next iteration are then passed on the way out too.
//
// InstCombine sinks an instruction with a copy of its record, even past a later
// assignment:
//
//   a = f(x); record(a); record(0); ...   record(0); ...; a = f(x); record(a)
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_MEANING_COPIES_H
#define SALVOR_LIB_MEANING_COPIES_H

#include "Equivalence/TrackedModule.h"

namespace salvor {

using VariableSet = llvm::SmallPtrSet<const llvm::DILocalVariable *, 4>;

/// The variables of \p F whose records may be copied in either way.
VariableSet findThreaded(llvm::Function &F, const TrackedModule &Sources);
VariableSet findReassigned(llvm::Function &F, const TrackedModule &Sources);

/// Watches the records of some variables while one pass runs.
class CopyWatch {
public:
  CopyWatch(llvm::Function &F, VariableSet Watched);

  /// Flags the copies that have been made of their records since construction.
  void end() const;

private:
  void forEachRecord(
      llvm::function_ref<void(llvm::DbgVariableRecord &)> Visit) const;

  llvm::Function &F;
  VariableSet Variables;
  llvm::SmallPtrSet<const llvm::DbgVariableRecord *, 8> Originals;
};

} // namespace salvor

#endif // SALVOR_LIB_MEANING_COPIES_H
