//===- CallSites.h - Describing the calls of a function ---------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_LOCATIONS_CALLSITES_H
#define SALVOR_LIB_CODEGEN_LOCATIONS_CALLSITES_H

#include "CodeGen/Locations/SourceValues.h"

namespace salvor {

/// Adds to \p Result each call's target and arguments, as far as the caller
/// can still tell them while the callee runs.
void describeCalls(MachineValueTable &Machine, LocationSolver &Finder,
                   const DroppedArguments &Dropped, ExpressionOptions Options,
                   FunctionDescription &Result);

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_LOCATIONS_CALLSITES_H
