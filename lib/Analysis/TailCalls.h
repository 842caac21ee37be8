//===- TailCalls.h - Cycles of tail calls -----------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_ANALYSIS_TAILCALLS_H
#define SALVOR_LIB_ANALYSIS_TAILCALLS_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/InstrTypes.h"
#include <map>

namespace salvor {

/// Answers whether tail calls can form a cycle. It must not outlive a change to
/// the module.
class TailCallGraph {
public:
  enum class Cycle : uint8_t {
    Impossible,
    /// Possible through another file or through a function pointer.
    ThroughUnknownCode,
    /// Possible through the module's own definitions.
    WithinModule,
  };

  /// Whether \p Callee can lead back to \p Caller by tail calls alone. A null
  /// \p Callee stands for a function pointer.
  Cycle findCycle(const llvm::Function &Caller, const llvm::Function *Callee);

  /// The calls after which \p F can return without a side effect that the
  /// optimizer must keep. They include all that are or may become tail calls.
  llvm::ArrayRef<const llvm::CallBase *> getCandidates(const llvm::Function &F);

private:
  bool isReachableFromUnknownCode(const llvm::Function &F);

  std::map<const llvm::Function *, llvm::SmallVector<const llvm::CallBase *, 4>>
      Candidates;
};

/// Whether \p I has a side effect that remains after optimization.
bool hasLastingSideEffect(const llvm::Instruction &I);

/// Whether \p Callee is an intrinsic or a function of the standard library that
/// makes no tail call to the program's code. A program may replace the
/// allocator.
bool isLeafLibraryFunction(const llvm::Function &Caller,
                           const llvm::Function &Callee);

/// The function that \p Call goes to, through any alias, or null.
const llvm::Function *getDirectCallee(const llvm::CallBase &Call);

} // namespace salvor

#endif // SALVOR_LIB_ANALYSIS_TAILCALLS_H
