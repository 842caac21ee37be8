//===- Process.h - Find and run other programs ------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_TOOLS_SALVOR_PROCESS_H
#define SALVOR_TOOLS_SALVOR_PROCESS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace salvor {

/// A command line, or a part of one.
using Arguments = std::vector<std::string>;

/// Prints \p Message as an error and exits with \p Status.
[[noreturn]] void exitWithError(const llvm::Twine &Message, int Status = 1);

/// Returns the file at \p RelativePath under the installation prefix of this
/// executable. If it is missing, exits with an error that uses \p Description.
std::filesystem::path findInstalledFile(llvm::StringRef Description,
                                        const std::string &RelativePath);

/// Returns the directories of PATH.
std::vector<std::filesystem::path> getSearchPath();

/// Returns the canonical path of the file that a shell would run for \p Name,
/// or an empty path.
std::filesystem::path findProgram(const std::string &Name);

/// Returns the path of an anonymous file that holds \p Contents. Any process of
/// this user can open it until this process ends, even after an exec.
std::string createMemoryFile(llvm::StringRef Contents);

struct ProcessResult {
  /// Negative if the process did not start or was killed by a signal.
  int Status;
  /// Standard output and standard error.
  std::string Output;
};

/// Runs \p Command to query a compiler or linker, and captures its output.
/// Standard input is empty unless \p InheritsInput is set.
ProcessResult runQuery(const Arguments &Command, bool InheritsInput = false);

/// Runs \p Command with the streams of this process, and returns its status as
/// in ProcessResult.
int runAndWait(const Arguments &Command);

/// Replaces this process by \p Command, so that streams, signals and the exit
/// status are the command's own. If that fails, exits as a shell would.
[[noreturn]] void replaceProcess(const Arguments &Command);

} // namespace salvor

#endif // SALVOR_TOOLS_SALVOR_PROCESS_H
