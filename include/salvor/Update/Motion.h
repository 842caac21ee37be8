//===- Motion.h - Hoisting, sinking and merging instructions ----*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// These functions make a change that the caller has found to be legal, and do
// all that debug info needs for it: the location, the assignment id and the
// records. A call that moves still sees each variable with the value that it
// had at that call, or with none.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_UPDATE_MOTION_H
#define SALVOR_UPDATE_MOTION_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/IR/BasicBlock.h"

namespace llvm {
class DominatorTree;
} // namespace llvm

namespace salvor {

/// Moves \p I in front of \p Position. The records that it then no longer
/// dominates are salvaged.
void moveInstruction(llvm::Instruction &I, llvm::BasicBlock::iterator Position,
                     const llvm::DominatorTree &Dominators);

/// Replaces \p Copies, identical instructions in the successors of one block,
/// by one at the end of that block. Each successor has one copy
/// and no other predecessor. Flags, attributes and metadata are those that all
/// copies have.
void hoistCommon(llvm::ArrayRef<llvm::Instruction *> Copies,
                 const llvm::DominatorTree &Dominators);

/// Replaces \p Copies, like instructions in the predecessors of \p Join, by one
/// on \p Operands at its start. Each predecessor has one copy. They may be used
/// only by a phi of \p Join that merges them, which is replaced too. Flags,
/// attributes and metadata are those that all copies have.
llvm::Instruction &sinkCommon(llvm::ArrayRef<llvm::Instruction *> Copies,
                              llvm::ArrayRef<llvm::Value *> Operands,
                              llvm::BasicBlock &Join,
                              const llvm::DominatorTree &Dominators);

} // namespace salvor

#endif // SALVOR_UPDATE_MOTION_H
