//===- Inductions.h - Counting the iterations of machine loops --*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_ANALYSIS_INDUCTIONS_H
#define SALVOR_LIB_CODEGEN_ANALYSIS_INDUCTIONS_H

#include "CodeGen/Analysis/MachineValueTable.h"

namespace salvor {

/// The places of a loop that go up in equal steps. Through the count, any of
/// them gives the others, and the values that strength reduction replaced.
struct Inductions {
  Inductions(const MachineValueTable &Machine, unsigned Header);

  /// How often the loop has gone round since it was entered, in 64 bits.
  Term Count = nullptr;
  /// Each place's anchor, and the same in terms of the count.
  llvm::SmallVector<std::pair<Term, Term>, 4> Forms;
};

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_ANALYSIS_INDUCTIONS_H
