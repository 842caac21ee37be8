//===- Substitution.h - Records over other values ---------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_UPDATE_SUBSTITUTION_H
#define SALVOR_LIB_UPDATE_SUBSTITUTION_H

#include "salvor/Update/Salvage.h"
#include "llvm/ADT/DenseMap.h"

namespace llvm {
class BasicBlock;
class Constant;
} // namespace llvm

namespace salvor {

/// The constant that \p V must be for control to go from \p From to \p To.
llvm::Constant *constantOnEdge(llvm::Value &V, const llvm::BasicBlock &From,
                               const llvm::BasicBlock &To);

/// Rewrites records for a position at which some of their operands are gone.
class Substitution {
public:
  /// Returns what holds a value at that position, which may be itself, or null.
  using Finder = llvm::function_ref<llvm::Value *(llvm::Value &)>;

  explicit Substitution(const llvm::DataLayout &Layout)
      : Layout(Layout), Editor(Layout) {}

  /// Notes what follows about the operands of \p Result from its being held in
  /// \p Holder: from a = p + 8, that p is a - 8.
  void workBackFrom(llvm::Value &Result, llvm::Value &Holder, Finder Find);

  /// Whether \p V is held somewhere or can be computed from what is.
  bool canExpress(llvm::Value &V, Finder Find);

  /// Rewrites \p Record, or returns false and leaves its value as it is. The
  /// address of an assignment is rewritten or killed in either case.
  bool rewrite(llvm::DbgVariableRecord &Record, Finder Find);

  /// Rewrites \p Record, or else kills it.
  void rewriteOrKill(llvm::DbgVariableRecord &Record, Finder Find);

private:
  Term express(const llvm::Value *V, Finder Find, unsigned Depth);
  void workBackFrom(const llvm::Value &Result, Term Known, Finder Find,
                    unsigned Depth);

  const llvm::DataLayout &Layout;
  RecordEditor Editor;
  llvm::SmallDenseMap<const llvm::Value *, Term, 8> Recovered;
};

} // namespace salvor

#endif // SALVOR_LIB_UPDATE_SUBSTITUTION_H
