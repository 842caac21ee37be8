//===- CompilerCommand.cpp - Split a command at its compiler --------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CompilerCommand.h"
#include "Identify.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace salvor;

CompilerCommand salvor::parseCompilerCommand(ArrayRef<std::string> Words) {
  CompilerCommand Command;
  bool FollowsSalvor = false;
  for (; Words.size() > 1; Words = Words.drop_front()) {
    bool IsSalvor = sys::path::filename(Words.front()) == "salvor";
    if (isWrapperName(Words.front()))
      Command.Wrappers.push_back(Words.front());
    else if (!IsSalvor)
      break;
    FollowsSalvor = IsSalvor;
  }
  Command.Compiler = Words.front();
  Command.Args = Words.drop_front();

  StringRef Subcommand = sys::path::filename(Words.front());
  if (!Subcommand.consume_front("salvor-"))
    Subcommand = FollowsSalvor ? StringRef(Words.front()) : "";
  Command.IsDefaultClang = Subcommand == "cc" || Subcommand == "c++";
  if (Command.IsDefaultClang)
    Command.Compiler = Subcommand == "cc" ? Clang : ClangXX;
  return Command;
}
