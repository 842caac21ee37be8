//===- Options.h - The command line -----------------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_TOOLS_SALVOR_CHECK_OPTIONS_H
#define SALVOR_TOOLS_SALVOR_CHECK_OPTIONS_H

#include "Check/Checker.h"

namespace salvor::check {

/// The text of --help.
extern const char *const Usage;

/// What the user has asked for. docs/check.md describes the options.
struct Options {
  std::vector<std::string> Files;
  /// What follows `--`, if that is there.
  std::optional<std::vector<std::string>> ClangFlags;
  std::optional<std::string> Pipeline;
  std::vector<std::string> Plugins, LLVMFlags;
  std::string BuildFolder, Before, After, Name = "optimizer";
  Settings Checks;
  /// If not empty, only the findings of this pass and this variable count.
  std::string Pass, Variable;
  enum : uint8_t { Text, JSON, SARIF } Format = Text;
  std::string Baseline, Output = "-";
  bool ShowsAll = false, ShowsHelp = false;
  /// The number of the group to reduce, counted from 1, or 0.
  unsigned Reduce = 0;
  std::string ReduceOutput;
  /// For llvm-reduce: succeed only if a finding has this cause.
  std::string Expected;
  unsigned Jobs = 0;
};

llvm::Expected<Options> parseOptions(llvm::ArrayRef<const char *> Arguments);

} // namespace salvor::check

#endif // SALVOR_TOOLS_SALVOR_CHECK_OPTIONS_H
