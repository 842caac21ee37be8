//===- Change.h - What one pass did to one function -------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CHECK_CHANGE_H
#define SALVOR_LIB_CHECK_CHANGE_H

#include "Check/Finding.h"
#include "Check/Snapshot.h"

namespace salvor::check {

/// The run of a pass that is being judged.
struct PassRun {
  /// What the pass may look at and change.
  enum Reach : uint8_t {
    OneFunction,
    WholeModule,
    /// It is known to use facts about other functions, so the inputs of a
    /// function are not free.
    Interprocedural,
    /// No pass is to blame, as the checker has not seen the change happen.
    Unseen
  };

  /// Puts \p F down to this run on \p Code.
  void blame(Finding &F, const llvm::Function &Code) const;

  llvm::StringRef Name;
  uint64_t Step = 0;
  Reach Sees = OneFunction;
  bool IsInBackEnd = false;
};

/// A function before and after a pass. Both snapshots are linked to the nodes.
struct Change {
  /// A finding about this change, yet without its message.
  Finding finding(Kind K, llvm::StringRef Cause,
                  const llvm::DILocation *At) const;

  const PassRun &Pass;
  /// Empty if the function is new.
  const Snapshot &Before;
  Snapshot &After;
  /// All that the pass has changed, as it was before.
  llvm::ArrayRef<const Snapshot *> Sources;
  Log &Results;
};

/// Looks for lost-location, and for wrong-location in merges.
void checkLocations(const Change &C, KindSet Wanted);

/// Looks for wrong-scope.
void checkScopes(const Change &C);

/// Looks for lost-variable, and for fragments that split a shift or a carry.
void checkRecords(const Change &C, KindSet Wanted);

/// \p N as an operand in an excerpt.
std::string show(const Node &N);

/// \p I as a line of an excerpt: IR in short, its block and its location.
std::string show(const Inst &I);

/// \p At with its lexical blocks and inlined calls.
std::string show(const llvm::DILocation *At);

/// The operations of \p Expression, without their common prefix.
std::string show(const llvm::DIExpression &Expression);

/// Adds \p R of \p S to an excerpt, after the instructions that it uses, which
/// the nodes have at \p Side.
void addToExcerpt(std::vector<std::string> &Lines, const Snapshot &S,
                  const Record &R, const Inst *Node::*Side);

/// Fills the excerpts of \p F with the records of the same bits as \p Focus,
/// first those that have changed. If none has, the changes to the code follow.
void addRecords(Finding &F, const Change &C, const Record &Focus);

} // namespace salvor::check

#endif // SALVOR_LIB_CHECK_CHANGE_H
