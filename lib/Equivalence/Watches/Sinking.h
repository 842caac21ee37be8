//===- Sinking.h - Calls that are sunk past records -------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// SimplifyCFG sinks the calls that all arms end with into their join, and
// leaves the records that came after them:
//
//   if (c) { f(); record(2); } else { f(); record(2); }     record(2); f();
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_EQUIVALENCE_WATCHES_SINKING_H
#define SALVOR_LIB_EQUIVALENCE_WATCHES_SINKING_H

#include "Equivalence/TrackedModule.h"

namespace salvor {

/// Watches the calls at the ends of arms while one pass runs.
class SinkWatch {
public:
  SinkWatch(llvm::Function &F, const TrackedModule &Sources);

  /// Flags the records that now come before a call that they followed.
  void end() const;

private:
  struct Followed {
    /// Follows the call when it is merged with that of another arm.
    llvm::WeakTrackingVH Call;
    const llvm::BasicBlock *Arm;
  };

  llvm::Function &F;
  llvm::SmallDenseMap<const llvm::DbgVariableRecord *, Followed, 4> Records;
};

} // namespace salvor

#endif // SALVOR_LIB_EQUIVALENCE_WATCHES_SINKING_H
