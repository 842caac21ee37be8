//===- FunctionSummaries.h - What is known of a source function -*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_LTO_FUNCTIONSUMMARIES_H
#define SALVOR_LIB_LTO_FUNCTIONSUMMARIES_H

#include "LTO/Archive.h"
#include "LTO/ModuleState.h"

namespace salvor {

/// Transfers the summary of \p Subprogram in the bitcode format \p Format: its
/// model, and whether its variables are to be kept. When reading,
/// \p Subprogram is null, and the summary is added to \p Known.
void transferSummary(Archive &A, unsigned Format,
                     const llvm::DISubprogram *&Subprogram, ModuleState &Known);

} // namespace salvor

#endif // SALVOR_LIB_LTO_FUNCTIONSUMMARIES_H
