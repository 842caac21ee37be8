//===- PathMerger.h - Values where paths meet -------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// No phi may be made for a record. But which way control came can often be told
// afterwards, from the conditions of the branches:
//
//   if (n > 0) x = a; else x = 7;   ->   x is select(n > 0, a, 7)
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_UPDATE_PATHMERGER_H
#define SALVOR_LIB_UPDATE_PATHMERGER_H

#include "salvor/Update/Salvage.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Dominators.h"

namespace salvor {

/// Builds terms that hold at the start of a block, or at a branch, from values
/// that dominate it.
class PathMerger {
public:
  /// A value on one edge. There is none if any value will do.
  using Choice = std::optional<Term>;
  using Chooser = llvm::function_ref<Choice(const llvm::BasicBlock &)>;
  using InstructionSet = llvm::SmallPtrSetImpl<const llvm::Instruction *>;

  /// No result uses an instruction of \p Gone.
  PathMerger(RecordEditor &Editor, const llvm::DominatorTree &Dominators,
             const InstructionSet &Gone)
      : Editor(Editor), Dominators(Dominators), Gone(Gone) {}

  /// \p V in terms of values that stay.
  Term value(const llvm::Value *V);

  /// One term for the start of \p Join, where \p OnEdge gives the value that
  /// each predecessor brings. It may use the phis of \p Join, and \p Known.
  Term merge(const llvm::BasicBlock &Join, Chooser OnEdge,
             const llvm::Value *Known = nullptr);

  /// One term for the end of \p Fork, where \p InSuccessor gives the value that
  /// is about to be computed in each successor.
  Term anticipate(const llvm::BasicBlock &Fork, Chooser InSuccessor);

private:
  using Edges = llvm::SmallVector<std::pair<const llvm::BasicBlock *, Term>, 4>;
  using Availability = llvm::function_ref<bool(const llvm::Instruction &)>;

  Term restate(Term T, Availability IsAvailable);
  Term mergePhi(const llvm::PHINode &Phi);
  Term findPhi(const llvm::BasicBlock &Join, const Edges &Incoming);
  Term throughPhis(const llvm::BasicBlock &Join, const Edges &Incoming,
                   Availability IsAvailable);
  Term throughBranches(const llvm::BasicBlock &Join, const Edges &Incoming);
  Choice choose(const llvm::Instruction &Terminator, Chooser InSuccessor);

  RecordEditor &Editor;
  const llvm::DominatorTree &Dominators;
  const InstructionSet &Gone;
  /// Unknown while a phi is being worked on.
  llvm::SmallDenseMap<const llvm::PHINode *, Term> Phis;
  unsigned Nesting = 0;
};

} // namespace salvor

#endif // SALVOR_LIB_UPDATE_PATHMERGER_H
