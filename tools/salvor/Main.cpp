//===- Main.cpp - The salvor command --------------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compile.h"
#include "DependencyScanner.h"
#include "Identify.h"
#include "salvor/Version.h"
#include "llvm/Support/Path.h"

#include <cstdio>

using namespace llvm;
using namespace salvor;

/// The exit status for a command line that Salvor does not understand.
static constexpr int UsageStatus = 2;

static void printUsage(FILE *Stream) {
  std::fprintf(Stream, R"(Salvor keeps debug info right through optimization.

usage: salvor cc ARGS...        run %s with Salvor
       salvor c++ ARGS...       run %s with Salvor
       salvor COMPILER ARGS...  run the given clang with Salvor, as in
                                cmake -DCMAKE_C_COMPILER_LAUNCHER=salvor
       salvor ccache COMPILER ARGS...
       salvor sccache COMPILER ARGS...
       salvor distcc COMPILER ARGS...
                                the same through a cache or other machines
       salvor audit ARGS...     compare what a debugger shows in builds
       salvor check ARGS...     name the pass that lost or falsified debug info
       salvor reattach ARGS...  give a shipped program a rebuild's debug info
       salvor --print-plugin    print the path to give to -fpass-plugin=
       salvor --version         print the version
       salvor --help            print this text

salvor-cc and salvor-c++ are the first two commands as one word, for CMake.
-fkeep-variables[=PATTERNS] changes the code so that nearly every variable shows.

example: salvor cc -O2 -g main.c -o main
)",
               Clang, ClangXX);
}

int main(int Argc, char **Argv) {
  Arguments Args(Argv + 1, Argv + Argc);
  StringRef ProgramName = sys::path::filename(Argv[0]);
  if (ProgramName == "salvor-clang-scan-deps")
    runDependencyScanner(Args);
  OuterWrapper Parent(Args);
  if (ProgramName == "salvor-cc" || ProgramName == "salvor-c++")
    runCompiler(parseCompilerCommand(Arguments(Argv, Argv + Argc)), Parent);
  if (Args.empty()) {
    printUsage(stderr);
    return UsageStatus;
  }

  std::string Command = Args.front();
  if (Command == "audit" || Command == "check" || Command == "reattach") {
    Args.front() = findInstalledFile("program", "libexec/salvor-" + Command);
    replaceProcess(Args);
  } else if (Command == "--print-plugin") {
    std::puts(findPlugin().c_str());
  } else if (Command == "--version") {
    std::puts("salvor " SALVOR_VERSION " (for LLVM " SALVOR_LLVM_VERSION ")");
  } else if (Command == "--help" || Command == "-h") {
    printUsage(stdout);
  } else if (isCompilerName(Command) ||
             (isWrapperName(Command) && Args.size() > 1)) {
    Args.insert(Args.begin(), "salvor");
    runCompiler(parseCompilerCommand(Args), Parent);
  } else if (Parent.isIdentifyingCompiler()) {
    runCompiler({{}, Clang, Args, /*IsDefaultClang=*/true}, Parent);
  } else {
    exitWithError("unknown command '" + Command + "'; see 'salvor --help'",
                  UsageStatus);
  }
  return 0;
}
