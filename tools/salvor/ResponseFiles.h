//===- ResponseFiles.h - Read and write response files ----------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_TOOLS_SALVOR_RESPONSEFILES_H
#define SALVOR_TOOLS_SALVOR_RESPONSEFILES_H

#include "Process.h"

#include <cstdint>

namespace salvor {

/// The syntax of response files, as selected by clang's --rsp-quoting.
enum class QuotingStyle : uint8_t { Posix, Windows };

struct ExpandedArgument {
  /// The contents of a response file, or else the argument itself.
  Arguments Values;
  /// Whether a pipe was read, which the compiler cannot read again.
  bool HasConsumedPipe = false;
};

/// Expands \p Argument recursively if it is `@FILE`. After an error the result
/// is \p Argument, so that the compiler reports that error.
ExpandedArgument expandArgument(const std::string &Argument,
                                QuotingStyle Style);

/// Returns an argument `@FILE` that expands to \p Values.
std::string createResponseFile(const Arguments &Values, QuotingStyle Style);

} // namespace salvor

#endif // SALVOR_TOOLS_SALVOR_RESPONSEFILES_H
