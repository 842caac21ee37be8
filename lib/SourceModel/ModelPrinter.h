//===- ModelPrinter.h - Source models as text -------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_SOURCEMODEL_MODELPRINTER_H
#define SALVOR_LIB_SOURCEMODEL_MODELPRINTER_H

#include "SourceModel/FunctionModel.h"

namespace salvor {

/// Prints \p T, with the names that \p PrintAnchor gives its anchors.
void printTerm(llvm::raw_ostream &OS, Term T,
               llvm::function_ref<void(llvm::raw_ostream &, Term)> PrintAnchor);

/// Prints the symbols, variables and memory accesses of \p Model.
void printModel(llvm::raw_ostream &OS, const FunctionModel &Model);

} // namespace salvor

#endif // SALVOR_LIB_SOURCEMODEL_MODELPRINTER_H
