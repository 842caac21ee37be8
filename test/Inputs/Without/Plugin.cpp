//===- Plugin.cpp - The entry point of the test plugins -------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "../../../examples/pass/TraceEdges.h"
#include "salvor/Transforms/Passes.h"
#include "llvm/Plugins/PassPlugin.h"

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT llvm::PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "salvor-test", "",
          [](llvm::PassBuilder &Builder) {
            salvor::registerPasses(Builder);
            TraceEdgesPass::addTo(Builder);
          }};
}
