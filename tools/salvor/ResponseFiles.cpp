//===- ResponseFiles.cpp - Read and write response files ------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ResponseFiles.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;
using namespace salvor;

namespace {

/// The real file system, which also records a read of a non-regular file.
struct PipeDetectingFileSystem : vfs::ProxyFileSystem {
  PipeDetectingFileSystem() : ProxyFileSystem(vfs::getRealFileSystem()) {}

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    HasOpenedPipe |= !sys::fs::is_regular_file(Path);
    return ProxyFileSystem::openFileForRead(Path);
  }

  bool HasOpenedPipe = false;
};

} // namespace

ExpandedArgument salvor::expandArgument(const std::string &Argument,
                                        QuotingStyle Style) {
  if (!Argument.starts_with('@'))
    return {{Argument}};
  BumpPtrAllocator Allocator;
  PipeDetectingFileSystem FileSystem;
  cl::ExpansionContext Context(Allocator,
                               Style == QuotingStyle::Windows
                                   ? cl::TokenizeWindowsCommandLine
                                   : cl::TokenizeGNUCommandLine,
                               &FileSystem);
  SmallVector<const char *> Values{Argument.c_str()};
  if (errorToBool(Context.expandResponseFiles(Values)))
    return {{Argument}};
  return {Arguments(Values.begin(), Values.end()), FileSystem.HasOpenedPipe};
}

static std::string quoteArgument(StringRef Value, QuotingStyle Style) {
  // sccache does not cache a command whose response file contains a quote.
  if (!Value.empty() && Value.find_first_of(" \t\r\n\"'\\") == StringRef::npos)
    return Value.str();
  std::string Quoted = "\"";
  for (auto [Index, Character] : enumerate(Value)) {
    // In the Windows style, backslashes are literal unless a quote follows.
    StringRef Rest = Value.drop_front(Index).ltrim('\\');
    bool PrecedesQuote = Rest.empty() || Rest.front() == '"';
    if (PrecedesQuote || (Character == '\\' && Style == QuotingStyle::Posix))
      Quoted += '\\';
    Quoted += Character;
  }
  return Quoted + '"';
}

std::string salvor::createResponseFile(const Arguments &Values,
                                       QuotingStyle Style) {
  std::string Contents;
  for (const std::string &Value : Values)
    Contents += quoteArgument(Value, Style) + '\n';
  return '@' + createMemoryFile(Contents);
}
