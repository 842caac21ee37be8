//===- OuterWrapper.cpp - A wrapper that runs the driver ------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// In `ccache salvor cc` the wrapper takes `salvor` for the compiler, and sees
// neither the plugin nor clang. It does read the preprocessor's output, so that
// gets two line markers for each of those files:
//
//   # 1 "/usr/lib/libsalvor.so"
//   # 1 "<salvor 5F3A9C0E71D2B846>"
//
// The first makes the file a dependency in ccache's direct mode. The second
// puts the file's hash in the key of the preprocessor mode, and sends it to a
// distcc server.
//
// sccache takes `cc` for a second input file, and runs the command uncached.
// The driver then runs `sccache clang`, which sccache does cache.
//
//===----------------------------------------------------------------------===//

#include "OuterWrapper.h"
#include "Identify.h"
#include "Plugin/PluginHash.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

#include <format>
#include <unistd.h>

using namespace llvm;
using namespace salvor;
namespace fs = std::filesystem;

static Arguments readProcessArguments(const fs::path &ProcessDirectory) {
  auto Buffer =
      MemoryBuffer::getFileAsStream((ProcessDirectory / "cmdline").string());
  Arguments Args;
  for (StringRef Text = Buffer ? (*Buffer)->getBuffer() : ""; !Text.empty();
       Text = Text.split('\0').second)
    Args.push_back(Text.split('\0').first.str());
  return Args;
}

OuterWrapper::OuterWrapper(const Arguments &Args) {
  fs::path ProcessDirectory = "/proc/" + std::to_string(getppid());
  Arguments ParentArgs = readProcessArguments(ProcessDirectory);
  if (ParentArgs.empty())
    return;
  std::error_code Error;
  Executable = fs::read_symlink(ProcessDirectory / "exe", Error);
  // The link is unreadable if a server has dropped its privileges.
  for (const fs::path &Path : {fs::path(ParentArgs.front()), Executable})
    if (isWrapperName(Path) || Path.filename() == "distccd")
      Name = Path.filename();
  IsPreprocessing = !Name.empty() && is_contained(Args, "-E") &&
                    !is_contained(ParentArgs, "-E");
  IsPassingThrough = ArrayRef(ParentArgs).take_back(Args.size()).equals(Args);
}

bool OuterWrapper::isIdentifyingCompiler() const {
  return Name == "sccache" && IsPreprocessing;
}

std::optional<std::string> OuterWrapper::getWrapperToReapply() const {
  if (Name == "sccache" && IsPassingThrough && isWrapperName(Executable))
    return Executable;
  return std::nullopt;
}

Arguments OuterWrapper::getFrontendOptions(const std::string &Plugin,
                                           const std::string &Compiler) const {
  if (Name != "ccache")
    return {};
  return {"-fdepfile-entry=" + Plugin,
          "-fdepfile-entry=" + findRealCompiler(Compiler).string()};
}

static std::string formatHashMarker(const std::string &Path) {
  return "# 1 \"<salvor " + computeFileHash(Path) + ">\"\n";
}

void OuterWrapper::checkClientPlugin(const CommandLine &Line,
                                     const std::string &Plugin) const {
  if (Name != "distccd")
    return;
  for (const std::string &Path : Line.InputPaths)
    if (auto Input = MemoryBuffer::getFile(Path);
        Input && !(*Input)->getBuffer().ends_with(formatHashMarker(Plugin)))
      exitWithError(Twine("the distcc client did not preprocess '") + Path +
                    "' with this server's plugin '" + Plugin +
                    "'; install the same Salvor on every machine");
}

void salvor::preprocessForWrapper(const Arguments &Command,
                                  const std::string &OutputPath,
                                  const std::string &Plugin,
                                  const std::string &Compiler) {
  if (int Status = runAndWait(Command))
    std::exit(Status > 0 ? Status : EXIT_FAILURE);
  std::error_code Error;
  raw_fd_ostream Output(OutputPath, Error, sys::fs::OF_Append);
  if (!Error) {
    for (const std::string &Path :
         {findRealCompiler(Compiler).string(), Plugin})
      Output << std::format("\n# 1 {:?}\n", Path) << formatHashMarker(Path);
    Output.flush();
    Error = Output.error();
  }
  if (Error)
    exitWithError("cannot append to '" + OutputPath + "': " + Error.message());
  std::exit(EXIT_SUCCESS);
}
