//===- Bitcode.h - Recognize bitcode that Salvor compiled -------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_TOOLS_SALVOR_BITCODE_H
#define SALVOR_TOOLS_SALVOR_BITCODE_H

#include "llvm/ADT/StringRef.h"

namespace salvor {

/// Returns whether \p Contents is bitcode in which a function has the !salvor
/// metadata of lib/LTO/Serialization.h.
bool isSalvorBitcode(llvm::StringRef Contents);

/// Returns the section that -ffat-lto-objects adds to the ELF file \p Object,
/// or an empty string.
llvm::StringRef getEmbeddedBitcode(llvm::StringRef Object);

} // namespace salvor

#endif // SALVOR_TOOLS_SALVOR_BITCODE_H
