//===- Scopes.h - Scopes of code that changes functions ---------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Code that moves to another function must end every scope chain in that
// function's subprogram. Nothing else changes: each lexical block and inline
// instance has exactly one counterpart.
//
//   check:4 inlined at block:9 in f   ->   check:4 inlined at block':9 in
//   f.cold
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_UPDATE_SCOPES_H
#define SALVOR_UPDATE_SCOPES_H

#include "llvm/ADT/DenseMap.h"

namespace llvm {
class DILabel;
class DILocalScope;
class DILocalVariable;
class DILocation;
class DISubprogram;
class Function;
class Instruction;
class Metadata;
} // namespace llvm

namespace salvor {

/// The counterparts in a new subprogram of the nodes of one old subprogram.
/// Each is made once, so nodes that were the same or distinct remain so.
class ScopeMap {
public:
  explicit ScopeMap(llvm::DISubprogram &New) : New(New) {}

  /// Moves everything on \p I: its location, loop metadata and assignment id,
  /// and the locations, variables, labels and ids of its records.
  void move(llvm::Instruction &I);

  /// The counterpart of \p Old, with its whole chain of inlined calls.
  llvm::DILocation *location(llvm::DILocation &Old);

  /// The counterpart of a variable of the old subprogram. A parameter becomes
  /// a local variable.
  llvm::DILocalVariable *variable(llvm::DILocalVariable &Old);

  /// Whether code or a variable has moved into the counterpart of \p Old.
  bool hasMoved(const llvm::DILocalScope &Old) const;

private:
  llvm::DILocalScope *scope(llvm::DILocalScope &Old);
  llvm::DILabel *label(llvm::DILabel &Old);
  llvm::Metadata *loopProperty(llvm::Metadata *Old);
  template <typename NodeT, typename MakerT>
  NodeT *once(NodeT &Old, MakerT Make);

  llvm::DISubprogram &New;
  llvm::DenseMap<const llvm::Metadata *, llvm::Metadata *> Counterparts;
};

/// Gives \p F, all of whose code came from the function that \p Old describes,
/// a subprogram of its own, and moves the code's scopes into it.
void moveScopes(llvm::Function &F, const llvm::DISubprogram &Old);

} // namespace salvor

#endif // SALVOR_UPDATE_SCOPES_H
