//===- Identify.h - Identify a compiler or a wrapper ------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_TOOLS_SALVOR_IDENTIFY_H
#define SALVOR_TOOLS_SALVOR_IDENTIFY_H

#include "llvm/ADT/StringRef.h"

#include <filesystem>
#include <string>

namespace salvor {

/// Returns whether \p Word is a path or resembles a compiler's name, as opposed
/// to a mistyped command.
bool isCompilerName(llvm::StringRef Word);

/// Returns whether \p Program is a wrapper: ccache, distcc or sccache.
bool isWrapperName(const std::filesystem::path &Program);

/// Like findProgram, but follows a link to a wrapper as the wrapper does, to
/// the next program of the same name on PATH.
std::filesystem::path findRealCompiler(const std::string &Compiler);

/// Returns whether \p File, a canonical path, is the executable of an
/// installed clang that can load the plugin. It does not run \p File.
bool isSupportedClangExecutable(const std::filesystem::path &File);

/// Returns whether \p Compiler runs a clang that can load the plugin.
bool isSupportedCompiler(const std::string &Compiler);

} // namespace salvor

#endif // SALVOR_TOOLS_SALVOR_IDENTIFY_H
