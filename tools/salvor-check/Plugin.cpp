//===- Plugin.cpp - The checker inside clang ------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Session.h"
#include "salvor/Version.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace llvm;
using namespace salvor::check;

static Session &session() {
  static Session *Only = [] {
    const char *Text = std::getenv(Settings::Variable);
    auto Chosen = expectedToOptional(json::parse<Settings>(Text ? Text : ""));
    if (!Chosen)
      reportFatalUsageError("this plugin works only under 'salvor check'");
    return new Session(*Chosen);
  }();
  return *Only;
}

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "salvor-check", SALVOR_VERSION,
          [](PassBuilder &Builder) {
            session().watch(*Builder.getPassInstrumentationCallbacks());
          },
          [](Module &M, TargetMachine &Target, CodeGenFileType,
             raw_pwrite_stream &) -> bool {
            session().verify(M);
            session().runBackEnd(M, Target);
          }};
}
