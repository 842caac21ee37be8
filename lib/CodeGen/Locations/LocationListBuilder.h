//===- LocationListBuilder.h ------------------------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_LOCATIONS_LOCATIONLISTBUILDER_H
#define SALVOR_LIB_CODEGEN_LOCATIONS_LOCATIONLISTBUILDER_H

#include "CodeGen/Locations/SourceValues.h"

namespace llvm {
class LexicalScopes;
} // namespace llvm

namespace salvor {

/// Adds to \p Result where each variable is, throughout its scope. Those that
/// \p Source does not cover are taken from their records. \p Sources may be
/// null.
void describeVariables(MachineValueTable &Machine, MachineValueMap &Values,
                       const SourceValues &Source, const TrackedModule *Sources,
                       LocationSolver &Finder, llvm::LexicalScopes &Scopes,
                       ExpressionOptions Options, Remarks &Notes,
                       FunctionDescription &Result);

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_LOCATIONS_LOCATIONLISTBUILDER_H
