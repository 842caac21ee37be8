//===- Sources.cpp - Make the builds to audit -----------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sources.h"
#include "salvor/Version.h"

#include "Support/Output.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/StringSaver.h"

#include <thread>

using namespace llvm;
using namespace salvor::audit;

static Error compile(ArrayRef<std::string> Command, const Setup &Common,
                     StringRef Name) {
  std::string Log = Common.Scratch + "/log";
  // Thus a compiler that is interrupted leaves none of its own files either.
  Child Compiler(Command, ".", {{"TMPDIR", Common.Scratch}}, Log);
  while (!Compiler.getStatus()) {
    if (Error Interrupt = checkInterrupt())
      return Interrupt;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  if (Compiler.getStatus() == 0)
    return Error::success();
  if (auto Reason = salvor::diagnoseFullDisk(Common.Scratch))
    return createStringError(*Reason);
  auto Text = MemoryBuffer::getFile(Log);
  return createStringError("cannot compile the " + Name + " build:\n" +
                           (Text ? (*Text)->getBuffer().rtrim() : ""));
}

/// Returns the arguments that the three builds share.
static std::vector<std::string> getArguments(ArrayRef<std::string> Files,
                                             StringRef Flags) {
  std::vector<std::string> Result{"-O2", "-g"};
  append_range(Result, Files);
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Flags, Saver, Words);
  append_range(Result, Words);
  auto IsC = [](StringRef File) { return sys::path::extension(File) == ".c"; };
  if (!all_of(Files, IsC))
    Result.emplace_back("-lstdc++");
  Result.emplace_back("-lm");
  return Result;
}

Error salvor::audit::buildSources(ArrayRef<std::string> Files, StringRef Flags,
                                  const std::string &Salvor, Request &Job,
                                  Progress &Meter) {
  constexpr const char *ClangName = "clang-" SALVOR_LLVM_VERSION;
  ErrorOr<std::string> Clang = sys::findProgramByName(ClangName);
  if (!Clang)
    return createStringError("cannot find %s; install it", ClangName);
  auto Make = [&](Subject &Made, const Build &Description,
                  std::vector<std::string> Command, StringRef Last) {
    Meter.begin("compiling the " + Description.Name + " build");
    Made = {Job.Common.Scratch + "/" + Description.Name, Description};
    append_range(Command, getArguments(Files, Flags));
    append_values(Command, "-o", Made.Path, Last.str());
    return compile(Command, Job.Common, Description.Name);
  };
  Job.Builds.resize(2);
  if (Error Problem =
          Make(Job.Reference, {"reference", false, ""}, {*Clang}, "-O0"))
    return Problem;
  if (Error Problem = Make(Job.Builds[0], {"stock", true, ""}, {*Clang}, "-w"))
    return Problem;
  return Make(Job.Builds[1], {"salvor", false, ""}, {Salvor, "cc"}, "-w");
}
