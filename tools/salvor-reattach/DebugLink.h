//===- DebugLink.h - Match a debug file by its CRC --------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_TOOLS_SALVOR_REATTACH_DEBUGLINK_H
#define SALVOR_TOOLS_SALVOR_REATTACH_DEBUGLINK_H

#include <cstdint>
#include <optional>
#include <string>

namespace llvm::object {
class ObjectFile;
} // namespace llvm::object

namespace salvor {

/// Returns the CRC-32 that the .gnu_debuglink section of \p File expects of its
/// debug file, or nothing if there is no well-formed section of that name.
std::optional<uint32_t> readDebugLinkCRC(const llvm::object::ObjectFile &File);

/// Appends the four bytes to \p Contents that make its CRC-32 \p TargetCRC.
/// Readers of ELF ignore bytes that no header refers to.
void padToMatchCRC(std::string &Contents, uint32_t TargetCRC);

} // namespace salvor

#endif // SALVOR_TOOLS_SALVOR_REATTACH_DEBUGLINK_H
