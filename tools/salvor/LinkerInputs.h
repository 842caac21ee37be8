//===- LinkerInputs.h - Search a link's inputs for bitcode ------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_TOOLS_SALVOR_LINKERINPUTS_H
#define SALVOR_TOOLS_SALVOR_LINKERINPUTS_H

#include "Process.h"

namespace salvor {

/// Returns whether \p LinkJob, the command line of an ELF linker, has an input
/// with bitcode that Salvor has compiled. The search follows response files,
/// -l, archives and the INPUT and GROUP commands of linker scripts.
bool readsSalvorBitcode(const Arguments &LinkJob);

} // namespace salvor

#endif // SALVOR_TOOLS_SALVOR_LINKERINPUTS_H
