//===- Serialization.h - Knowledge in bitcode -------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What Salvor knows is stored in metadata that LLVM carries along and otherwise
// ignores, so a linker without the plugin gives stock clang's result.
//
//   !salvor on a function   the version, its markers and notes, and a sheet for
//                           each source function that it needs
//   !salvor.statics         for each file, the version and its lost globals
//
// A function is complete in itself, as ThinLTO imports one at a time.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_LTO_SERIALIZATION_H
#define SALVOR_LIB_LTO_SERIALIZATION_H

#include "LTO/ModuleState.h"

namespace salvor {

/// Stores \p Known in \p M, and takes its markers and notes out.
void serialize(llvm::Module &M, ModuleState &Known);

/// Whether \p M, or a module that was linked into it, has been packed.
bool isSerialized(const llvm::Module &M);

/// Adds what is packed in \p M to \p Known, and puts markers and notes back.
void deserialize(llvm::Module &M, ModuleState &Known);

} // namespace salvor

#endif // SALVOR_LIB_LTO_SERIALIZATION_H
