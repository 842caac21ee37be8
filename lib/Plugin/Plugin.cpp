//===- Plugin.cpp - The entry point of libsalvor.so -----------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Plugin/BackEnd.h"
#include "Plugin/MiddleEnd.h"
#include "salvor/Transforms/Passes.h"
#include "salvor/Version.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT llvm::PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  static const llvm::RegisterTargetPassConfigCallback BackEnd(
      [](llvm::TargetMachine &TM, llvm::legacy::PassManagerBase &,
         llvm::TargetPassConfig *Config) {
        salvor::addBackEndPasses(TM, *Config);
      });
  return {LLVM_PLUGIN_API_VERSION, "salvor", SALVOR_VERSION,
          [](llvm::PassBuilder &Builder) {
            salvor::registerPasses(Builder);
            salvor::addMiddleEndPasses(Builder);
          }};
}
