//===- PrintOptions.cpp - The option -salvor-print ------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Analysis/PrintOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

namespace salvor {
namespace {

constexpr StringLiteral OptionName = "salvor-print";

struct StageParser : cl::parser<std::string> {
  using parser::parser;

  static bool parse(cl::Option &Option, StringRef /*Name*/, StringRef List,
                    std::string &Result) {
    static constexpr StringRef Stages[] = {"model", "values", "machine",
                                           "locations", "provenance"};
    for (StringRef Stage : split(List, ','))
      if (!is_contained(Stages, Stage))
        return Option.error("'" + Stage + "' is not one of " +
                            join(ArrayRef(Stages), ", "));
    Result = List.str();
    return false;
  }
};

using StageOption = cl::opt<std::string, false, StageParser>;

/// A second copy of the plugin finds the option registered.
const StageOption &Option = []() -> StageOption & {
  if (cl::Option *Known = cl::getRegisteredOptions().lookup(OptionName))
    return static_cast<StageOption &>(*Known);
  static StageOption Own(StringRef(OptionName), cl::value_desc("stages"),
                         cl::desc("Print Salvor's analyses to standard error"));
  return Own;
}();

} // namespace

bool isPrintEnabled(StringRef Stage) {
  return !Option.empty() && is_contained(split(Option, ','), Stage);
}

} // namespace salvor
