//===- ArrayBounds.h - Bounds of variable-length arrays ---------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_DWARFEMITTER_ARRAYBOUNDS_H
#define SALVOR_LIB_DWARFEMITTER_ARRAYBOUNDS_H

#include "DwarfEmitter/Description.h"
#include "DwarfEmitter/UnitWriter.h"

namespace salvor {

/// Adapts the variables of \p Function whose types have run-time bounds, and
/// the variables that hold those bounds. It only appends to Function.Variables.
void prepareArrayBounds(FunctionDescription &Function);

/// Makes the type of each such variable refer to the bounds of its own
/// instance. \p Entries has the entry, or null, of each of Function.Variables,
/// with its final location.
void writeArrayBounds(UnitWriter &Out, llvm::BumpPtrAllocator &Allocator,
                      const FunctionDescription &Function,
                      llvm::ArrayRef<llvm::DIE *> Entries);

} // namespace salvor

#endif // SALVOR_LIB_DWARFEMITTER_ARRAYBOUNDS_H
