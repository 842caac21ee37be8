//===- Liveness.h - Where the program itself needs a value ------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_KEEPVARIABLES_LIVENESS_H
#define SALVOR_LIB_KEEPVARIABLES_LIVENESS_H

#include "Support/Calls.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/Function.h"
#include <map>

namespace salvor {

/// Whether a value of type \p Ty can be kept in a register or a slot.
bool canHold(const llvm::Type &Ty);

/// The block of an instruction, or the entry for an argument.
const llvm::BasicBlock &definingBlock(const llvm::Value &V);

/// A use by an instruction or, inside a call, a need that outlasts it.
struct Demand {
  llvm::Instruction *At;
  bool IsAcross;

  /// Whether this is no earlier than \p Other, which is in the same block.
  bool covers(Demand Other) const {
    return At == Other.At ? IsAcross >= Other.IsAcross
                          : Other.At->comesBefore(At);
  }
};

/// The part of a function from a value's definition to some demands for it.
class LiveRange {
public:
  explicit LiveRange(const llvm::Value &V);

  /// Extends the range to \p D, which the value must dominate.
  void add(Demand D);

  bool isLiveIn(const llvm::BasicBlock &BB) const { return In[BB.getNumber()]; }
  bool isLiveOut(const llvm::BasicBlock &BB) const {
    return Out[BB.getNumber()];
  }
  bool covers(Demand D) const;
  /// The last demand in \p BB, if it has one.
  const Demand *lastIn(const llvm::BasicBlock &BB) const;
  /// The blocks that the range touches, by their numbers.
  llvm::BitVector blocks() const;

private:
  friend class Liveness;

  void addEntry(const llvm::BasicBlock &BB);

  const llvm::BasicBlock *Definition;
  llvm::BitVector In, Out;
  llvm::SmallDenseMap<const llvm::BasicBlock *, Demand, 2> Last;
};

/// The live ranges of a function, in which dead code uses nothing.
class Liveness {
public:
  explicit Liveness(llvm::Function &F);

  /// Whether an effect of the function depends on \p V.
  bool isUseful(const llvm::Value &V) const { return Useful.contains(&V); }
  /// Counts \p V as useful from now on, and so all that it depends on.
  void makeUseful(const llvm::Value &V);

  const LiveRange &rangeOf(llvm::Value &V);

private:
  llvm::DenseSet<const llvm::Value *> Useful;
  std::map<const llvm::Value *, LiveRange> Ranges;
};

} // namespace salvor

#endif // SALVOR_LIB_KEEPVARIABLES_LIVENESS_H
