//===- ComdatSignature.h - Tell inline copies apart -------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_LOCATIONS_COMDATSIGNATURE_H
#define SALVOR_LIB_CODEGEN_LOCATIONS_COMDATSIGNATURE_H

#include "llvm/CodeGen/MachineFunction.h"

namespace salvor {

/// Gives \p MF, if it is in a COMDAT group, a local symbol whose name is a hash
/// of its code. GNU ld applies the debug information of a discarded copy to the
/// retained one if their sizes and symbols agree, even if their code does not.
void addComdatSignature(llvm::MachineFunction &MF);

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_LOCATIONS_COMDATSIGNATURE_H
