//===- CompilerCommand.h - Split a command at its compiler ------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_TOOLS_SALVOR_COMPILERCOMMAND_H
#define SALVOR_TOOLS_SALVOR_COMPILERCOMMAND_H

#include "Process.h"
#include "salvor/Version.h"
#include "llvm/ADT/ArrayRef.h"

namespace salvor {

/// The compilers that `salvor cc` and `salvor c++` run.
inline constexpr const char *Clang = "clang-" SALVOR_LLVM_VERSION;
inline constexpr const char *ClangXX = "clang++-" SALVOR_LLVM_VERSION;

/// A command such as `ccache clang-22 -c main.c`.
struct CompilerCommand {
  Arguments Wrappers;
  std::string Compiler;
  Arguments Args;
  /// Whether Salvor chose the compiler, which then needs no identification.
  bool IsDefaultClang = false;
};

/// Splits \p Words, a non-empty command line, and removes Salvor from it. A
/// build can name Salvor twice, as its launcher and as its compiler.
CompilerCommand parseCompilerCommand(llvm::ArrayRef<std::string> Words);

} // namespace salvor

#endif // SALVOR_TOOLS_SALVOR_COMPILERCOMMAND_H
