//===- CommandLine.cpp - Parse a compiler's arguments ---------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandLine.h"
#include "ResponseFiles.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/Path.h"

#include <cstdlib>

using namespace clang::options;
using namespace llvm;
using namespace salvor;

static QuotingStyle getQuotingStyle(const Arguments &Args) {
  for (StringRef Argument : reverse(Args))
    if (Argument.consume_front("--rsp-quoting="))
      return Argument == "windows" ? QuotingStyle::Windows
                                   : QuotingStyle::Posix;
  return QuotingStyle::Posix;
}

/// Updates \p Patterns and returns true if \p Option is one of Salvor's.
static bool parseKeepOption(StringRef Option, std::string &Patterns) {
  if (Option == "-fno-keep-variables") {
    Patterns.clear();
    return true;
  }
  if (Option == "-fkeep-variables")
    Option = "*";
  else if (!Option.consume_front("-fkeep-variables="))
    return false;
  if (Option.empty())
    exitWithError(
        "-fkeep-variables= needs a pattern, such as 'parse_*' or 'lexer.c'");
  Patterns += (Patterns.empty() ? "" : ",") + Option.str();
  return true;
}

static bool usesDriverOptions(StringRef Compiler,
                              const opt::InputArgList &Parsed) {
  bool IsInternalTool = Parsed.getNumInputArgStrings() > 0 &&
                        StringRef(Parsed.getArgString(0)).starts_with("-cc1");
  return !IsInternalTool && Parsed.getLastArgValue(OPT_driver_mode) != "cl" &&
         !sys::path::filename(Compiler).starts_with("clang-cl");
}

/// No later option cancels these. A configuration file can only add options,
/// but CCC_OVERRIDE_OPTIONS can also delete them.
static bool mayLink(const opt::InputArgList &Parsed) {
  return std::getenv("CCC_OVERRIDE_OPTIONS") ||
         !Parsed.hasArg(OPT_c, OPT_S, OPT_E, OPT_M, OPT_MM, OPT_fsyntax_only,
                        OPT__precompile, OPT__version);
}

CommandLine salvor::parseCommandLine(const std::string &Compiler,
                                     const Arguments &Args) {
  QuotingStyle Style = getQuotingStyle(Args);
  std::vector<ExpandedArgument> Expansions;
  for (const std::string &Argument : Args)
    Expansions.push_back(expandArgument(Argument, Style));
  std::vector<const char *> Argv;
  for (const ExpandedArgument &Expansion : Expansions)
    for (const std::string &Value : Expansion.Values)
      Argv.push_back(Value.c_str());

  unsigned MissingIndex = 0;
  unsigned MissingCount = 0;
  opt::InputArgList Parsed = clang::getDriverOptTable().ParseArgs(
      Argv, MissingIndex, MissingCount, opt::Visibility(ClangOption));
  CommandLine Result;
  Result.InputPaths = Parsed.getAllArgValues(OPT_INPUT);
  Result.OutputPath = Parsed.getLastArgValue(OPT_o, "-");
  Result.UsesDriverOptions = usesDriverOptions(Compiler, Parsed);
  Result.MayLink = mayLink(Parsed);
  Result.IsThinLTOBackEnd = Parsed.hasArg(OPT_fthinlto_index_EQ);
  BitVector IsSalvorOption(Argv.size());
  for (const opt::Arg *Option : Parsed.filtered(OPT_UNKNOWN))
    IsSalvorOption[Option->getIndex()] =
        parseKeepOption(Argv[Option->getIndex()], Result.KeepPatterns);

  // A response file is replaced by another, as its contents may exceed ARG_MAX.
  unsigned Index = 0;
  for (auto [Argument, Expansion] : zip_equal(Args, Expansions)) {
    Arguments Remaining;
    for (const std::string &Value : Expansion.Values)
      if (!IsSalvorOption[Index++])
        Remaining.push_back(Value);
    if (Remaining.size() == Expansion.Values.size() &&
        !Expansion.HasConsumedPipe)
      Result.Forwarded.push_back(Argument);
    else if (!Remaining.empty())
      Result.Forwarded.push_back(createResponseFile(Remaining, Style));
  }
  return Result;
}
