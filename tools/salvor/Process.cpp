//===- Process.cpp - Find and run other programs --------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Process.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;
using namespace salvor;
namespace fs = std::filesystem;

void salvor::exitWithError(const Twine &Message, int Status) {
  errs() << ("salvor: error: " + Message + "\n").str();
  std::exit(Status);
}

fs::path salvor::findInstalledFile(StringRef Description,
                                   const std::string &RelativePath) {
  std::error_code Error;
  fs::path Self = fs::read_symlink("/proc/self/exe", Error);
  if (Error)
    exitWithError("cannot read /proc/self/exe to find the " + Description +
                  ": " + Error.message());
  fs::path File = Self.parent_path().parent_path() / RelativePath;
  if (!fs::exists(File, Error))
    exitWithError("cannot find the " + Description + " '" + File.string() +
                  "'; keep bin/salvor and " + RelativePath +
                  " under one directory");
  return File;
}

std::vector<fs::path> salvor::getSearchPath() {
  const char *Variable = std::getenv("PATH");
  SmallVector<StringRef> Directories;
  StringRef(Variable ? Variable : "/bin:/usr/bin").split(Directories, ':');
  std::vector<fs::path> SearchPath;
  for (StringRef Directory : Directories)
    SearchPath.emplace_back(Directory.empty() ? "." : Directory.str());
  return SearchPath;
}

static bool isExecutableFile(const fs::path &Path) {
  std::error_code Error;
  return access(Path.c_str(), X_OK) == 0 && fs::is_regular_file(Path, Error);
}

/// Like findProgram, but does not resolve symbolic links.
static fs::path searchForProgram(const std::string &Name) {
  if (Name.contains('/'))
    return isExecutableFile(Name) ? Name : "";
  for (const fs::path &Directory : getSearchPath())
    if (isExecutableFile(Directory / Name))
      return Directory / Name;
  return {};
}

fs::path salvor::findProgram(const std::string &Name) {
  std::error_code Error;
  return fs::canonical(searchForProgram(Name), Error);
}

std::string salvor::createMemoryFile(StringRef Contents) {
  int Descriptor = memfd_create("salvor", 0);
  if (Descriptor < 0)
    exitWithError(Twine("memfd_create failed: ") + std::strerror(errno));
  raw_fd_ostream(Descriptor, /*shouldClose=*/false) << Contents;
  std::error_code Error;
  return fs::canonical("/proc/self", Error) / "fd" / std::to_string(Descriptor);
}

static int execute(const Arguments &Command,
                   std::optional<ArrayRef<StringRef>> Environment,
                   ArrayRef<std::optional<StringRef>> Redirects) {
  return sys::ExecuteAndWait(searchForProgram(Command.front()).string(),
                             to_vector_of<StringRef>(Command), Environment,
                             Redirects);
}

ProcessResult salvor::runQuery(const Arguments &Command, bool InheritsInput) {
  // The program may be a link to ccache, whose statistics must omit a query.
  SmallVector<StringRef> Environment{"CCACHE_DISABLE=1"};
  append_range(Environment, toStringRefArray(environ));
  std::string OutputPath = createMemoryFile("");
  std::optional<StringRef> InputPath;
  if (!InheritsInput)
    InputPath = "/dev/null";
  int Status =
      execute(Command, Environment, {InputPath, OutputPath, OutputPath});
  auto Output = MemoryBuffer::getFile(OutputPath);
  return {Status, Output ? (*Output)->getBuffer().str() : ""};
}

int salvor::runAndWait(const Arguments &Command) {
  return execute(Command, std::nullopt, {});
}

void salvor::replaceProcess(const Arguments &Command) {
  std::vector<char *> Argv;
  for (const std::string &Argument : Command)
    Argv.push_back(const_cast<char *>(Argument.c_str()));
  Argv.push_back(nullptr);
  execvp(Argv.front(), Argv.data());
  int Reason = errno;
  std::string Prefix = "cannot run '" + Command.front() + "': ";
  if (Reason == ENOENT)
    exitWithError(Prefix + "not found; install it or add its directory to PATH",
                  127);
  exitWithError(Prefix + std::strerror(Reason), 126);
}
