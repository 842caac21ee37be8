//===- ModuleState.h - What is known of a module ----------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_LTO_MODULESTATE_H
#define SALVOR_LIB_LTO_MODULESTATE_H

#include "Equivalence/StaticVariables.h"
#include "Equivalence/TrackedModule.h"
#include "KeepVariables/Selection.h"

namespace salvor {

/// What the optimizer learns of a module, and hands to the code generator or
/// to the linker.
struct ModuleState {
  Selection Kept;
  TrackedModule Sources;
  StaticVariables Statics;
};

} // namespace salvor

#endif // SALVOR_LIB_LTO_MODULESTATE_H
