//===- Compile.cpp - Run a compiler with the plugin -----------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compile.h"
#include "Identify.h"
#include "Linker.h"
#include "Plugin/PluginHash.h"
#include "salvor/Version.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace salvor;

std::string salvor::findPlugin() {
  return findInstalledFile("plugin", "lib/libsalvor.so");
}

/// Returns the command line of \p Command with \p Options and then \p Args as
/// the compiler's arguments. \p Options come first, where neither `--` nor an
/// option that lacks its value changes their meaning.
static Arguments buildCommandLine(const CompilerCommand &Command,
                                  const Arguments &Options,
                                  const Arguments &Args) {
  Arguments Result = Command.Wrappers;
  Result.push_back(Command.Compiler);
  Result.append_range(Options);
  Result.append_range(Args);
  return Result;
}

/// Returns the options for `clang -cc1`. The driver's own -mllvm would also
/// reach the assembler, which does not load the plugin.
static Arguments getFrontendOptions(const CompilerCommand &Command,
                                    const CommandLine &Line,
                                    const std::string &Plugin) {
  Arguments Options;
  if (!Line.KeepPatterns.empty())
    Options = {"-default-function-attr",
               "salvor-keep-variables=" + Line.KeepPatterns};
  if (Line.IsThinLTOBackEnd)
    Options.append_range(Arguments{"-mllvm", "-salvor-thinlto-back-end"});
  // Any program other than clang itself may be a cache or run one.
  if (!Command.Wrappers.empty() ||
      !isSupportedClangExecutable(findProgram(Command.Compiler)))
    Options.append_range(Arguments{
        "-mllvm",
        ("-" + PluginHashOption + "=" + computeFileHash(Plugin)).str()});
  return Options;
}

/// Returns the options that Salvor adds for clang's driver.
static Arguments getDriverOptions(const CompilerCommand &Command,
                                  const CommandLine &Line,
                                  const OuterWrapper &Parent,
                                  const std::string &Plugin) {
  // The plugin is loaded even without -g, because debug info can also come from
  // a configuration file or IR input.
  Arguments Options{"--start-no-unused-arguments", "-fpass-plugin=" + Plugin};
  Arguments FrontendOptions = getFrontendOptions(Command, Line, Plugin);
  FrontendOptions.append_range(
      Parent.getFrontendOptions(Plugin, Command.Compiler));
  // With a separate value, sccache does not cache the command, and distcc takes
  // a value that ends in ".c" for an input file.
  for (const std::string &Option : FrontendOptions)
    Options.push_back("-Xclang=" + Option);
  if (Line.MayLink)
    for (const std::string &Option :
         getLinkerOptions(Command.Compiler, Line.Forwarded, Plugin))
      Options.append_range(Arguments{"-Xlinker", Option});
  Options.emplace_back("--end-no-unused-arguments");
  return Options;
}

/// Returns whether the compiler of \p Command can load the plugin, and prints a
/// note if it is another compiler.
static bool checkCompiler(const CompilerCommand &Command) {
  if (Command.IsDefaultClang || isSupportedCompiler(Command.Compiler))
    return true;
  // For a missing compiler, the only diagnostic is the failure to run it.
  if (!findProgram(Command.Compiler).empty())
    errs() << "salvor: note: '" + Command.Compiler +
                  "' is not clang " SALVOR_LLVM_VERSION
                  "; running it without Salvor\n";
  return false;
}

void salvor::runCompiler(CompilerCommand Command, const OuterWrapper &Parent) {
  if (auto Wrapper = Parent.getWrapperToReapply();
      Wrapper && Command.Wrappers.empty())
    Command.Wrappers = {*Wrapper};
  CommandLine Line = parseCommandLine(Command.Compiler, Command.Args);
  if (!checkCompiler(Command) || !Line.UsesDriverOptions)
    replaceProcess(buildCommandLine(Command, {}, Line.Forwarded));

  std::string Plugin = findPlugin();
  Parent.checkClientPlugin(Line, Plugin);
  Arguments Result = buildCommandLine(
      Command, getDriverOptions(Command, Line, Parent, Plugin), Line.Forwarded);
  if (Parent.isPreprocessing())
    preprocessForWrapper(Result, Line.OutputPath, Plugin, Command.Compiler);
  replaceProcess(Result);
}
