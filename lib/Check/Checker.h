//===- Checker.h - Judges changes to a module's functions -------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CHECK_CHECKER_H
#define SALVOR_LIB_CHECK_CHECKER_H

#include "Check/Trials.h"

namespace salvor::check {

/// What is checked, and how.
struct Settings {
  KindSet Wanted = KindSet().set();
  /// A factor for the number of inputs that each function is run on.
  uint64_t Effort = 1;
  /// Whether synthetic debug info has variables.
  bool HasVariables = true;
  /// Where the files that are named below go.
  std::string Folder;
  /// If set, nothing is checked. The module is saved as it is at the start,
  /// before the pass that has this Finding::Step, and before the back end.
  std::optional<uint64_t> SaveAt;

  static constexpr llvm::StringLiteral LogFile = "/log", StatusFile = "/status",
                                       StartFile = "/start.bc",
                                       StepFile = "/step.bc",
                                       OptimizedFile = "/optimized.bc";
  /// The environment variable that brings the settings into clang, as JSON.
  static constexpr const char *Variable = "SALVOR_CHECK_SETTINGS";
};

llvm::json::Value toJSON(const Settings &S);
bool fromJSON(const llvm::json::Value &V, Settings &S, llvm::json::Path P);

/// Keeps the last snapshot of each function, and compares the next with it.
class Checker {
public:
  /// \p ByShape is as for a Tracker.
  Checker(const llvm::Module &M, const Settings &S, Log &Results, bool ByShape);

  Tracker &nodes() { return Nodes; }

  /// Judges what \p Pass has made of \p Changed. \p Gone are the functions that
  /// it has deleted, whose code may have moved to others.
  void judge(const PassRun &Pass, llvm::ArrayRef<llvm::Function *> Changed,
             llvm::ArrayRef<const Node *> Gone = {});

  /// The finding for an expression of \p Variable that a debugger would reject,
  /// unless there has been one. It lacks its pass, function and excerpts.
  std::optional<Finding> checkExpression(const llvm::DILocalVariable &Variable,
                                         const llvm::DILocation *At,
                                         const llvm::DIExpression &Expression,
                                         unsigned NumOperands, bool IsIndirect);

private:
  struct History {
    std::unique_ptr<Snapshot> Last = std::make_unique<Snapshot>();
    Trials Runs;
  };

  void judge(const Change &C, Trials &Runs);
  void checkExpressions(const Change &C);

  Log &Results;
  Tracker Nodes;
  Court Rules;
  bool CanRun;
  llvm::DenseMap<const Node *, History> Functions;
  llvm::DenseMap<std::pair<const llvm::DIExpression *, unsigned>,
                 llvm::StringRef>
      Faults;
  /// Hashes of the variables that have had a bad expression.
  llvm::DenseSet<uint64_t> Rejected;
};

/// Judges \p After as the result of running the pass \p Name on \p Before. They
/// must have the same context.
void compareModules(llvm::Module &Before, llvm::Module &After,
                    llvm::StringRef Name, const Settings &S, Log &Results);

} // namespace salvor::check

#endif // SALVOR_LIB_CHECK_CHECKER_H
