//===- StackDepth.h - Keep bounded recursion bounded ------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A program may rely on the optimizer to run a recursion in constant stack
// space. -fkeep-variables must not stand in the way of that.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_KEEPVARIABLES_STACKDEPTH_H
#define SALVOR_LIB_KEEPVARIABLES_STACKDEPTH_H

#include "KeepVariables/Liveness.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace salvor {

using InstructionSet = llvm::SmallPtrSet<const llvm::Instruction *, 8>;

/// Whether \p F may be on a cycle of tail calls within its module. Such a
/// function gets no fake use, so that it is inlined and its recursion is
/// eliminated as without them.
bool mayBeTailRecursive(const llvm::Function &F);

/// The instructions of \p F that follow a call which may be on a cycle of tail
/// calls. A fake use in front of one could keep that call from being a jump.
InstructionSet findTailCallEpilogues(const llvm::Function &F);

/// The dead calls of \p F that may recurse, and all that is computed from them.
/// A fake use of one would execute a recursion that the optimizer deletes.
InstructionSet findDeadRecursion(const llvm::Function &F,
                                 const Liveness &Lives);

/// The tail calls of the optimized \p F that are guaranteed, or that may be on
/// a cycle of tail calls.
InstructionSet findRequiredTailCalls(const llvm::Function &F);

} // namespace salvor

#endif // SALVOR_LIB_KEEPVARIABLES_STACKDEPTH_H
