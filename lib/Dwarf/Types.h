//===- Types.h - Questions about source types -------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_DWARF_TYPES_H
#define SALVOR_LIB_DWARF_TYPES_H

#include <cstdint>

namespace llvm {
class DIType;
} // namespace llvm

namespace salvor {

/// \p Type without its typedefs and qualifiers.
const llvm::DIType *stripAliases(const llvm::DIType *Type);

/// Whether \p Type is a pointer or a reference.
bool isPointer(const llvm::DIType *Type);

/// The pointer or reference type that starts at bit \p Offset of \p Type:
/// itself, a member or an element. Otherwise null.
const llvm::DIType *findPointerAt(const llvm::DIType *Type, uint64_t Offset);

/// Whether the given bits of \p Type are known to belong to no member.
bool isPadding(const llvm::DIType *Type, uint64_t Offset, uint64_t Width);

/// Whether \p Type has a bit-field, in itself or in a member or a base.
bool hasBitFields(const llvm::DIType *Type);

} // namespace salvor

#endif // SALVOR_LIB_DWARF_TYPES_H
