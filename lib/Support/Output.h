//===- Output.h - Write output files ----------------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_SUPPORT_OUTPUT_H
#define SALVOR_LIB_SUPPORT_OUTPUT_H

#include "llvm/Support/Error.h"

namespace salvor {

/// Writes \p Contents to \p Path, following symbolic links. A regular file is
/// created or replaced atomically, and keeps its permissions. A FIFO, a device
/// or an open descriptor such as /dev/stdout is written in place. The path "-"
/// is standard output.
llvm::Error writeOutput(llvm::StringRef Path, llvm::StringRef Contents);

/// Writes what \p Print prints to \p Path, as the function above does.
llvm::Error writeOutput(llvm::StringRef Path,
                        llvm::function_ref<void(llvm::raw_ostream &)> Print);

/// Returns an error message if the file system of \p Directory is full. A child
/// process that failed for that reason could not log the cause.
std::optional<std::string> diagnoseFullDisk(const std::string &Directory);

} // namespace salvor

#endif // SALVOR_LIB_SUPPORT_OUTPUT_H
