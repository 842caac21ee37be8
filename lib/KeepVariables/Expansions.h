//===- Expansions.h - Links through pseudo-instructions ---------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_KEEPVARIABLES_EXPANSIONS_H
#define SALVOR_LIB_KEEPVARIABLES_EXPANSIONS_H

#include "llvm/CodeGen/MachineFunction.h"

namespace salvor {

/// A select of floats is expanded into branches and a phi, which lacks the
/// number by which records name the select. This hands the number on.
class Expansions {
public:
  /// To be called before and after the pseudo-instructions are expanded.
  void begin(const llvm::MachineFunction &MF);
  void end(llvm::MachineFunction &MF);

private:
  llvm::SmallVector<std::pair<unsigned, llvm::Register>, 4> Numbered;
};

} // namespace salvor

#endif // SALVOR_LIB_KEEPVARIABLES_EXPANSIONS_H
