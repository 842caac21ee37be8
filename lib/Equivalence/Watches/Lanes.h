//===- Lanes.h - Loads that become the lanes of a vector --------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_EQUIVALENCE_WATCHES_LANES_H
#define SALVOR_LIB_EQUIVALENCE_WATCHES_LANES_H

#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ValueHandle.h"
#include <deque>

namespace salvor {

/// Watches the marked loads of a function while straight code is vectorized.
class LaneWatch {
public:
  explicit LaneWatch(llvm::Function &F);

  /// Marks the lane that each load has become since construction.
  void end() const;

private:
  struct Marked {
    llvm::DILocalVariable *Marker;
    const llvm::DILocation *Own;
    llvm::WeakVH Load, Base;
    llvm::BasicBlock *Block;
    int64_t Offset;
    uint64_t Bytes;
  };

  void markLane(const Marked &M) const;

  std::deque<Marked> All;
  /// The blocks that loaded vectors before.
  llvm::SmallPtrSet<const llvm::BasicBlock *, 4> Mixed;
};

} // namespace salvor

#endif // SALVOR_LIB_EQUIVALENCE_WATCHES_LANES_H
