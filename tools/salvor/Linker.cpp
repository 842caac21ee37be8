//===- Linker.cpp - Load the plugin into the linker -----------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Linker.h"
#include "Jobs.h"
#include "LinkerInputs.h"
#include "Plugin/PluginHash.h"
#include "salvor/Version.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace salvor;

/// Returns whether \p Linker is an ELF lld that accepts \p PluginOptions.
static bool canLoadPlugin(const std::string &Linker,
                          const Arguments &PluginOptions) {
  if (std::error_code Error;
      std::filesystem::equivalent(findProgram(Linker), SALVOR_LLD_PATH, Error))
    return true;
  // lld processes -mllvm before --version, so this does load the plugin.
  Arguments Command{Linker, "--version"};
  Command.append_range(PluginOptions);
  ProcessResult Result = runQuery(Command);
  return Result.Status == 0 &&
         Result.Output.contains("LLD " SALVOR_LLVM_VERSION ".");
}

/// Returns whether \p Job writes optimized bitcode that describes variables.
static bool emitsSalvorBitcode(const Arguments &Job) {
  bool IsOptimized = false;
  bool HasVariables = false;
  for (StringRef Argument : Job) {
    if (Argument.consume_front("-O"))
      IsOptimized = Argument != "0";
    else if (Argument.consume_front("-debug-info-kind="))
      HasVariables = !Argument.starts_with("line-");
  }
  return IsOptimized && HasVariables &&
         (is_contained(Job, "-flto=full") || is_contained(Job, "-flto=thin"));
}

Arguments salvor::getLinkerOptions(const std::string &Compiler,
                                   const Arguments &Args,
                                   const std::string &Plugin) {
  DriverJobs Jobs = queryDriverJobs(Compiler, Args);
  if (Jobs.LinkJob.empty() || !Jobs.Target.isOSBinFormatELF())
    return {};
  // -load registers the plugin's options before lld parses the next one.
  Arguments Options{
      "--load-pass-plugin=" + Plugin, "-mllvm=-load=" + Plugin,
      ("-mllvm=-" + PluginHashOption + "=" + computeFileHash(Plugin)).str()};
  const std::string &Linker = Jobs.LinkJob.front();
  if (canLoadPlugin(Linker, Options))
    return Options;
  if (any_of(Jobs.OtherJobs, emitsSalvorBitcode) ||
      readsSalvorBitcode(Jobs.LinkJob))
    errs() << "salvor: note: link-time optimization needs -fuse-ld=lld, of "
              "LLVM " SALVOR_LLVM_VERSION "; '" +
                  Linker + "' writes stock debug information\n";
  return {};
}
