//===- ValuePrinter.h - Resolved values as text -----------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_EQUIVALENCE_VALUEPRINTER_H
#define SALVOR_LIB_EQUIVALENCE_VALUEPRINTER_H

#include "Equivalence/TrackedModule.h"

namespace salvor {

/// Prints the variables at each call of \p F, as terms of its optimized IR.
void printResolvedValues(llvm::raw_ostream &OS, const llvm::Function &F,
                         TrackedModule &Sources);

} // namespace salvor

#endif // SALVOR_LIB_EQUIVALENCE_VALUEPRINTER_H
