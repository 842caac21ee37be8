//===- Subject.h - A function whose values are to be held -------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_KEEPVARIABLES_SUBJECT_H
#define SALVOR_LIB_KEEPVARIABLES_SUBJECT_H

#include "KeepVariables/Liveness.h"
#include "KeepVariables/StackDepth.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

namespace salvor {

/// An optimized function with its analyses.
class Subject {
public:
  explicit Subject(llvm::Function &F);

  /// How often \p BB runs for each call of the function.
  double frequencyOf(const llvm::BasicBlock &BB) const {
    return double(Frequencies.getBlockFreq(&BB).getFrequency()) /
           double(Frequencies.getEntryFreq().getFrequency());
  }
  /// Whether \p BB lies on a way round its loop that is so short that one more
  /// instruction would be felt.
  bool isTight(const llvm::BasicBlock &BB) const {
    return Tight[BB.getNumber()];
  }

  llvm::Function &F;
  llvm::DominatorTree Dominators;
  llvm::LoopInfo Loops;
  Liveness Lives;
  InstructionSet RequiredTailCalls;

private:
  void findTightBlocks(llvm::Loop &L);

  llvm::BranchProbabilityInfo Branches;
  llvm::BlockFrequencyInfo Frequencies;
  llvm::BitVector Tight;
};

/// The first point of \p BB that has \p V, if there is one.
llvm::Instruction *firstWith(llvm::Value &V, llvm::BasicBlock &BB);

} // namespace salvor

#endif // SALVOR_LIB_KEEPVARIABLES_SUBJECT_H
