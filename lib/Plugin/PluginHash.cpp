//===- PluginHash.cpp - Reject a command for a different plugin -----------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Plugin/PluginHash.h"
#include "llvm/Support/CommandLine.h"

#include <cstdlib>
#include <dlfcn.h>

using namespace llvm;

namespace salvor {

static void checkPluginHash(const std::string &ExpectedHash) {
  Dl_info Plugin{};
  dladdr(reinterpret_cast<const void *>(&checkPluginHash), &Plugin);
  std::string ActualHash = computeFileHash(Plugin.dli_fname);
  if (ActualHash == ExpectedHash)
    return;
  errs() << "salvor: error: the plugin '" << Plugin.dli_fname
         << "' has the hash " << ActualHash << ", but the command expects "
         << ExpectedHash << "; install the same Salvor on every machine\n";
  std::_Exit(EXIT_FAILURE);
}

/// False in a second copy of the plugin, as an option can be registered once.
[[maybe_unused]] static const bool IsOptionRegistered = [] {
  if (cl::getRegisteredOptions().contains(PluginHashOption))
    return false;
  static cl::opt<std::string> Option(
      StringRef(PluginHashOption), cl::Hidden,
      cl::callback([](const std::string &Hash) { checkPluginHash(Hash); }),
      cl::desc("Fail unless the plugin's file has this hash"));
  return true;
}();

} // namespace salvor
