//===- Rotation.h - Markers that loop rotation fails to copy ----*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Rotation copies the header of a loop in front of it, but only the records of
// its first instruction. So the first value of `p` would have no marker:
//
//   while ((p = list->head) != 0)      p0 = list->head; if (p0) do ... while
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_EQUIVALENCE_WATCHES_ROTATION_H
#define SALVOR_LIB_EQUIVALENCE_WATCHES_ROTATION_H

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/ValueHandle.h"

namespace salvor {

/// Watches the header of a loop while it may be rotated.
class RotationWatch {
public:
  explicit RotationWatch(const llvm::Loop &L);

  /// Marks the copies that have been made since construction.
  void end() const;

private:
  /// A marker, and how to tell the copy of the instruction that it names.
  struct Marked {
    llvm::DILocalVariable *Marker;
    const llvm::DILocation *Own, *At;
    unsigned Opcode;
  };

  llvm::WeakVH Preheader, Branch, Last;
  llvm::SmallVector<Marked, 2> All;
};

} // namespace salvor

#endif // SALVOR_LIB_EQUIVALENCE_WATCHES_ROTATION_H
