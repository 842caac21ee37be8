//===- Rewrites.h - Values that a pass changed under a record ---*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A pass may change what nothing but a record observes: the bits of a value
// that no user demands, or how often a loop without effects goes round.
//
//   s = (a << 8) | 4; record(s); use(s >> 8)     s = a << 8; record(s)
//
// When InstCombine folds an operation into a phi, it moves the phi's records to
// the new phi, which has another value. Nothing shows that afterwards, except
// that the old phi has gone without having been replaced:
//
//   p = phi(5, n); record(p); q = p - 4          q = phi(1, n - 4); record(q)
//
// The source model does not mind, but markers and the variables outside it do.
// Their records are flagged as in Redirects.h.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_EQUIVALENCE_WATCHES_REWRITES_H
#define SALVOR_LIB_EQUIVALENCE_WATCHES_REWRITES_H

#include "Equivalence/TrackedModule.h"

namespace llvm {
class Loop;
} // namespace llvm

namespace salvor {

/// Watches the computations that records name while one pass runs.
class RewriteWatch {
public:
  /// \p SeesThroughPhis says that the pass knows which bits of a phi are used.
  RewriteWatch(llvm::Function &F, const TrackedModule &Sources,
               bool SeesThroughPhis);

  /// Flags the records whose value has changed since construction.
  void end();

private:
  struct Watched {
    const llvm::DILocalVariable *Variable;
    const llvm::DIExpression *Expression;
    Term Value;
    /// Null once the record has been salvaged or moved to another value.
    llvm::WeakTrackingVH Named;
    /// Whether that was a phi or a select, which cannot be salvaged.
    bool NamesChoice;
    bool IsShifted;
  };

  /// A value that the computations start from. An anchor is the index of one.
  struct Leaf {
    /// Follows the value as it is replaced.
    llvm::WeakTrackingVH Now;
    bool IsPhi;
    /// For a phi of integers, those of its values that are watched.
    llvm::SmallVector<std::pair<const llvm::BasicBlock *, Term>, 2> Incoming =
        {};
    bool HasChanged = false;
  };

  Term termOf(const llvm::Value *V, unsigned Depth);
  Term termOf(const llvm::DbgVariableRecord &R);
  Term withKnownBits(Term T);
  bool hasLeaf(Term T, llvm::function_ref<bool(const Leaf &)> Test) const;
  bool differs(Term Before, Term Now);
  void findChangedPhis();
  bool hasChanged(const Watched &Before, const llvm::DbgVariableRecord &R);

  llvm::Function &F;
  std::optional<TermContext> Terms;
  std::deque<Leaf> Leaves;
  llvm::DenseMap<const llvm::Value *, Term> Lifted;
  std::deque<Watched> All;
  /// Null for a record that is not at risk.
  llvm::DenseMap<const llvm::DbgVariableRecord *, const Watched *> Records;
  llvm::DenseMap<const llvm::DILocalVariable *,
                 llvm::SmallVector<const Watched *, 1>>
      Variables;
  bool HasEnded = false, IsAnyLeafAffected = false;
};

/// Flags the records outside \p L that name a value within it. They have no phi
/// at the exit, so once the loop is unrolled they name its first iteration.
void flagUsesAfter(const llvm::Loop &L);

/// Watches the exits of a loop while one pass runs.
class ExitWatch {
public:
  explicit ExitWatch(const llvm::Loop &L);

  /// Flags the records in the loop if it may now leave in its first iteration.
  void end(const llvm::Loop &L) const;

private:
  /// The exits whose conditions changed from one iteration to the next.
  llvm::SmallVector<llvm::WeakVH, 2> Exits;
};

} // namespace salvor

#endif // SALVOR_LIB_EQUIVALENCE_WATCHES_REWRITES_H
