//===- CommandLine.h - Parse a compiler's arguments -------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_TOOLS_SALVOR_COMMANDLINE_H
#define SALVOR_TOOLS_SALVOR_COMMANDLINE_H

#include "Process.h"

namespace salvor {

/// What Salvor needs from a compiler's arguments and response files.
struct CommandLine {
  /// The arguments for the compiler, without Salvor's own options.
  Arguments Forwarded;
  /// The comma-separated patterns of -fkeep-variables; empty if it is off.
  std::string KeepPatterns;
  Arguments InputPaths;
  /// The value of -o, where "-" is standard output.
  std::string OutputPath = "-";
  /// False for -cc1 and clang-cl, which have other options.
  bool UsesDriverOptions = true;
  /// False only if the command certainly does not run a linker.
  bool MayLink = true;
  bool IsThinLTOBackEnd = false;
};

/// Parses \p Args, the arguments of \p Compiler, with clang's option table.
CommandLine parseCommandLine(const std::string &Compiler,
                             const Arguments &Args);

} // namespace salvor

#endif // SALVOR_TOOLS_SALVOR_COMMANDLINE_H
