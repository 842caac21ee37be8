//===- KeepVariables.h - The last step of -fkeep-variables ------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_KEEPVARIABLES_KEEPVARIABLES_H
#define SALVOR_LIB_KEEPVARIABLES_KEEPVARIABLES_H

#include "CodeGen/Analysis/Target.h"
#include "Equivalence/TrackedModule.h"
#include "KeepVariables/Selection.h"

namespace salvor {

/// Replaces the pins of \p F, which is ready for instruction selection, by
/// longer lives in registers and by stores. What only pins have kept is
/// deleted.
void keepVariables(llvm::Function &F, TrackedModule &Sources,
                   const Selection &Which, const Target &Processor);

} // namespace salvor

#endif // SALVOR_LIB_KEEPVARIABLES_KEEPVARIABLES_H
