//===- PluginHash.h - Identify a build of the plugin ------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The driver passes the hash of its plugin as an LLVM option. That puts the
// hash in the keys of ccache, sccache and lld's ThinLTO cache, which include
// the arguments but not the plugin. The plugin compares the value with its own
// hash, so a distcc server with a different plugin fails and distcc compiles
// locally.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_PLUGIN_PLUGINHASH_H
#define SALVOR_LIB_PLUGIN_PLUGINHASH_H

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"

namespace salvor {

/// The LLVM option whose value is the expected hash of the plugin's file.
inline constexpr llvm::StringLiteral PluginHashOption = "salvor-plugin-hash";

/// Returns a hash of the contents of the file at \p Path in hexadecimal, or an
/// empty string if the file cannot be read.
inline std::string computeFileHash(const llvm::Twine &Path) {
  auto Buffer = llvm::MemoryBuffer::getFile(Path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
  return Buffer ? llvm::utohexstr(llvm::xxh3_64bits((*Buffer)->getBuffer()))
                : "";
}

} // namespace salvor

#endif // SALVOR_LIB_PLUGIN_PLUGINHASH_H
