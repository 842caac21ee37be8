//===- Linker.h - Load the plugin into the linker ---------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_TOOLS_SALVOR_LINKER_H
#define SALVOR_TOOLS_SALVOR_LINKER_H

#include "Process.h"

namespace salvor {

/// Returns the options that make the linker load \p Plugin, when \p Compiler
/// runs with \p Args. The result is empty if the command does not link or its
/// linker cannot load the plugin. Prints a note if such a linker gets bitcode
/// that Salvor has compiled.
Arguments getLinkerOptions(const std::string &Compiler, const Arguments &Args,
                           const std::string &Plugin);

} // namespace salvor

#endif // SALVOR_TOOLS_SALVOR_LINKER_H
