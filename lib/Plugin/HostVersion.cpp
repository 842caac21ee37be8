//===- HostVersion.cpp - Refuse a host of another LLVM --------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Version.h"
#include "llvm-c/Core.h"
#include "llvm/Config/llvm-config.h"

#include <cstdio>
#include <cstdlib>

// A host that is linked statically need not have the C interface.
#pragma weak LLVMGetVersion

/// Most other versions lack a symbol that the plugin needs, and say so. One
/// that has them all would crash on the layout of its classes, perhaps as early
/// as in a constructor of the plugin's, so this comes before those.
[[gnu::constructor(101)]] static void checkHostVersion() {
  unsigned Major = LLVM_VERSION_MAJOR;
  if (&LLVMGetVersion)
    LLVMGetVersion(&Major, nullptr, nullptr);
  if (Major == LLVM_VERSION_MAJOR)
    return;
  std::fprintf(stderr,
               "salvor: error: the plugin is for LLVM " SALVOR_LLVM_VERSION
               ", but was loaded into LLVM %u\n",
               Major);
  std::_Exit(EXIT_FAILURE);
}
