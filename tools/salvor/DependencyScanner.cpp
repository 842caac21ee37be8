//===- DependencyScanner.cpp - Run clang-scan-deps for CMake --------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DependencyScanner.h"
#include "CommandLine.h"
#include "CompilerCommand.h"
#include "Identify.h"

using namespace llvm;
using namespace salvor;

void salvor::runDependencyScanner(const Arguments &Args) {
  ArrayRef<std::string> Options = ArrayRef(Args).take_until(
      [](StringRef Argument) { return Argument == "--"; });
  Arguments Result{"clang-scan-deps-" SALVOR_LLVM_VERSION};
  Result.append_range(Options);
  if (Options.size() + 1 < Args.size()) {
    CompilerCommand Command =
        parseCompilerCommand(ArrayRef(Args).drop_front(Options.size() + 1));
    // The scanner finds configuration files and libraries relative to this
    // path, and does not resolve symbolic links.
    Result.append_range(Arguments{"--", findRealCompiler(Command.Compiler)});
    if (Command.Compiler.contains("++"))
      Result.emplace_back("--driver-mode=g++");
    Result.append_range(
        parseCommandLine(Command.Compiler, Command.Args).Forwarded);
  }
  replaceProcess(Result);
}
