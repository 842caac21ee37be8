//===- Options.cpp - The command line -------------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// llvm::cl is left to the options of LLVM's passes and of the user's plugins.
//
//===----------------------------------------------------------------------===//

#include "Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace salvor::check {

const char *const Usage =
    R"(Names the pass that lost or falsified debug info.

usage: salvor check FILE.c... [-- CLANG_FLAGS]     compile, with the back end
       salvor check FILE.ll... --passes=PIPELINE   run passes on IR or bitcode
       salvor check -p BUILD_DIR [FILE...]         use compile_commands.json
       salvor check --before A.ll --after B.ll     judge another optimizer

  --load-pass-plugin=LIB  load passes of your own
  --mllvm=OPTION          give an option to LLVM or to a plugin
  --checks=KIND,...       look for these kinds only; lost-* is a pattern:
                          lost-location, lost-variable, wrong-location,
                          wrong-scope, wrong-value, invalid-expression,
                          code-change
  --pass=NAME             report only what this pass did
  --variable=NAME         report only what befell this variable
  --effort=N              run each function on N times as many inputs
  --synthesize=locations  give input without debug info no variables
  --name=NAME             what to call the optimizer of --before and --after
  --format=FORMAT         text, json or sarif
  --all                   in text, show each finding of a group in full
  --baseline=FILE         leave out the findings of an earlier JSON report
  --reduce[=N]            write a minimal lit test for the Nth group
  --reduce-output=FILE    where to write it
  -o FILE                 write the report to FILE
  -j N                    check N files at once

The exit status is 0 if clean, 1 on findings and 2 on bad input.
)";

static Error parseKinds(StringRef List, KindSet &Wanted) {
  Wanted.reset();
  for (StringRef Pattern : split(List, ',')) {
    StringRef Start = Pattern;
    bool IsPrefix = Start.consume_back("*");
    KindSet Named;
    for (unsigned K : seq<unsigned>(NumKinds))
      Named[K] = IsPrefix ? nameOf(Kind(K)).starts_with(Start)
                          : nameOf(Kind(K)) == Start;
    if (Named.none())
      return createStringError("unknown kind of finding '" + Pattern + "'");
    Wanted |= Named;
  }
  return Error::success();
}

template <typename T>
static Error parseCount(StringRef Name, StringRef Value, T &Count) {
  constexpr T Max = 10000;
  if (Value.getAsInteger(10, Count) || !Count || Count > Max)
    return createStringError("'" + Name + "' takes a number from 1 to " +
                             Twine(Max) + ", not '" + Value + "'");
  return Error::success();
}

/// Sets an option that takes a value, or returns nothing if there is none such.
static std::optional<Error> set(Options &O, StringRef Name, StringRef Value) {
  if (std::string *Text = StringSwitch<std::string *>(Name)
                              .Case("p", &O.BuildFolder)
                              .Case("before", &O.Before)
                              .Case("after", &O.After)
                              .Case("name", &O.Name)
                              .Case("pass", &O.Pass)
                              .Case("variable", &O.Variable)
                              .Case("baseline", &O.Baseline)
                              .Case("o", &O.Output)
                              .Case("reduce-output", &O.ReduceOutput)
                              .Case("expect", &O.Expected)
                              .Default(nullptr))
    *Text = Value;
  else if (Name == "passes")
    O.Pipeline = Value;
  else if (Name == "load-pass-plugin")
    O.Plugins.push_back(Value.str());
  else if (Name == "mllvm")
    O.LLVMFlags.push_back(Value.str());
  else if (Name == "checks")
    return parseKinds(Value, O.Checks.Wanted);
  else if (Name == "effort")
    return parseCount("--effort", Value, O.Checks.Effort);
  else if (Name == "reduce")
    return parseCount("--reduce", Value, O.Reduce);
  else if (Name == "j")
    return parseCount("-j", Value, O.Jobs);
  else if (Name == "format" && is_contained({"text", "json", "sarif"}, Value))
    O.Format = Value == "text"   ? Options::Text
               : Value == "json" ? Options::JSON
                                 : Options::SARIF;
  else if (Name == "synthesize" && is_contained({"locations", "all"}, Value))
    O.Checks.HasVariables = Value == "all";
  else if (Name == "format" || Name == "synthesize")
    return createStringError("'" + Value + "' is no value of --" + Name);
  else
    return std::nullopt;
  return Error::success();
}

static Error checkCombination(const Options &O) {
  bool IsPair = !O.Before.empty() || !O.After.empty();
  const char *Problem = nullptr;
  if (IsPair && (O.Before.empty() || O.After.empty()))
    Problem = "--before and --after go together";
  else if (IsPair && (!O.Files.empty() || !O.BuildFolder.empty() ||
                      O.Pipeline || O.ClangFlags))
    Problem = "--before and --after take no other input and no passes";
  else if (IsPair && O.Reduce)
    Problem = "--reduce must run the pass, so it cannot go with --before";
  else if (!IsPair && O.Files.empty() && O.BuildFolder.empty())
    Problem = "no input";
  return Problem ? createStringError(Problem) : Error::success();
}

Expected<Options> parseOptions(ArrayRef<const char *> Arguments) {
  Options O;
  // llvm-reduce puts its file after the clang flags.
  if (!Arguments.empty() && StringRef(Arguments[0]).starts_with("--expect="))
    O.Files.emplace_back(Arguments.consume_back());
  while (!Arguments.empty()) {
    StringRef Word = Arguments.consume_front();
    auto [Name, Value] = Word.ltrim('-').split('=');
    if (Word == "--") {
      O.ClangFlags.emplace(Arguments.begin(), Arguments.end());
      break;
    }
    if (!Word.starts_with("-") || Word == "-") {
      O.Files.push_back(Word.str());
    } else if (Word == "--help" || Word == "-h") {
      O.ShowsHelp = true;
      return O;
    } else if (Word == "--all") {
      O.ShowsAll = true;
    } else if (Word == "--reduce") {
      O.Reduce = 1;
    } else {
      if (Word.starts_with("-j") && Name.size() > 1)
        std::tie(Name, Value) = std::pair(Name.take_front(), Name.drop_front());
      else if (!Word.contains('=') && !Arguments.empty())
        Value = Arguments.consume_front();
      std::optional<Error> Result = set(O, Name, Value);
      if (!Result)
        return createStringError("unknown option '" + Word +
                                 "' (flags for clang go after '--')");
      if (*Result)
        return std::move(*Result);
      if (Value.empty())
        return createStringError("'" + Word + "' needs a value");
    }
  }
  if (Error E = checkCombination(O))
    return E;
  return O;
}

} // namespace salvor::check
