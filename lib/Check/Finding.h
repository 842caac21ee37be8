//===- Finding.h - What the checker reports ---------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CHECK_FINDING_H
#define SALVOR_LIB_CHECK_FINDING_H

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/JSON.h"
#include <bitset>

namespace llvm {
class DILocation;
class DILocalVariable;
} // namespace llvm

namespace salvor::check {

/// The kinds of finding. docs/check.md defines them.
enum Kind : uint8_t {
  LostLocation,
  LostVariable,
  WrongLocation,
  WrongScope,
  WrongValue,
  InvalidExpression,
  CodeChange,
  NumKinds
};

using KindSet = std::bitset<NumKinds>;

/// The name of \p K in options and reports.
llvm::StringRef nameOf(Kind K);

/// The kind that is called \p Name.
std::optional<Kind> kindNamed(llvm::StringRef Name);

/// One fault of one pass.
struct Finding {
  Kind Category = LostLocation;
  /// A word or two that like findings share.
  std::string Cause = {};
  std::string Pass = {}, Function = {}, Variable = {};
  std::string File = {}, Directory = {};
  uint64_t Line = 0, Column = 0;
  std::string Message = {};
  /// How the pass could have kept the information.
  std::string Remedy = {};
  /// The inputs on which the fault shows.
  std::vector<std::string> Inputs = {};
  /// Lines of IR. For a code change: without debug info, and with it.
  std::vector<std::string> Before = {}, After = {};
  /// The number of passes that ran before this one.
  uint64_t Step = 0;

  /// Takes the position from \p At, or its innermost frame that has a line.
  void locate(const llvm::DILocation *At);
};

llvm::json::Value toJSON(const Finding &F);
bool fromJSON(const llvm::json::Value &V, Finding &F, llvm::json::Path P);

/// \p Text as a JSON string, whatever its encoding.
llvm::json::Value asJSON(llvm::StringRef Text);

/// Writes the results for one module as lines of JSON, each at once, so that
/// they outlive a pass that crashes.
class Log {
public:
  explicit Log(llvm::raw_ostream &OS) : OS(OS) {}

  /// Writes \p F, unless one like it has the same position.
  void add(const Finding &F);
  /// Whether a finding has named a fault for which LLVM strips debug info.
  bool explainsInvalid() const { return HasInvalid; }
  /// Counts a question that a check could not decide.
  void undecided(Kind K) { ++Undecided[K]; }
  /// Writes why the module cannot be checked.
  void error(const llvm::Twine &Message);
  /// Writes the counts, which also says that the check came to its end.
  void finish();

private:
  void write(llvm::StringRef Key, llvm::json::Value V);

  llvm::raw_ostream &OS;
  llvm::DenseSet<uint64_t> Seen;
  bool HasInvalid = false;
  std::array<uint64_t, NumKinds> Undecided = {};
};

} // namespace salvor::check

#endif // SALVOR_LIB_CHECK_FINDING_H
