//===- Compile.h - Run a compiler with the plugin ---------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_TOOLS_SALVOR_COMPILE_H
#define SALVOR_TOOLS_SALVOR_COMPILE_H

#include "CompilerCommand.h"
#include "OuterWrapper.h"

namespace salvor {

/// Returns the plugin that belongs to this executable, or exits with an error.
std::string findPlugin();

/// Replaces this process by \p Command, with the plugin loaded. A compiler that
/// cannot load it runs without it after a note, since a build may mix
/// compilers.
[[noreturn]] void runCompiler(CompilerCommand Command,
                              const OuterWrapper &Parent);

} // namespace salvor

#endif // SALVOR_TOOLS_SALVOR_COMPILE_H
