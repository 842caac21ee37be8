//===- DependencyScanner.h - Run clang-scan-deps for CMake ------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// CMake passes the compile command of every C++20 file to clang-scan-deps,
// which parses that command itself and rejects -fkeep-variables. For a compiler
// named salvor-c++, CMake prefers a scanner named salvor-clang-scan-deps.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_TOOLS_SALVOR_DEPENDENCYSCANNER_H
#define SALVOR_TOOLS_SALVOR_DEPENDENCYSCANNER_H

#include "Process.h"

namespace salvor {

/// Replaces this process by clang-scan-deps with \p Args, which have the form
/// `OPTIONS... -- COMPILER ARGS...`, after removing Salvor from that command.
[[noreturn]] void runDependencyScanner(const Arguments &Args);

} // namespace salvor

#endif // SALVOR_TOOLS_SALVOR_DEPENDENCYSCANNER_H
