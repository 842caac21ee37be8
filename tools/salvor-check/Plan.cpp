//===- Plan.cpp - From the command line to jobs ---------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Jobs.h"
#include "Support/Input.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace salvor::check {

bool isIR(StringRef File) {
  file_magic Magic = file_magic::unknown;
  return File == "-" || File.ends_with(".ll") || File.ends_with(".bc") ||
         (sys::fs::is_regular_file(File) && !identify_magic(File, Magic) &&
          Magic == file_magic::bitcode);
}

std::string absolute(const Twine &Directory, StringRef File) {
  SmallString<128> Path(File);
  sys::path::make_absolute(Directory, Path);
  if (sys::fs::make_absolute(Path))
    return File.str();
  sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  return std::string(Path);
}

/// \p Flags without those that would write the build's files or stop early.
static std::vector<std::string> withoutOutputs(ArrayRef<std::string> Flags) {
  std::vector<std::string> Kept;
  while (!Flags.empty()) {
    StringRef Flag = Flags.consume_front();
    auto Starts = [&](StringRef Prefix) { return Flag.starts_with(Prefix); };
    if (is_contained(
            {"-o", "-MF", "-MT", "-MQ", "-MJ", "--serialize-diagnostics"},
            Flag))
      Flags = Flags.drop_front(!Flags.empty());
    else if (!is_contained(
                 {"-c", "-S", "-E", "-emit-llvm", "-fsyntax-only", "--"},
                 Flag) &&
             none_of(std::array{"-M", "-Wp,-M", "-save-temps", "--save-temps",
                                "-ftime-trace", "-foptimization-record-file"},
                     Starts))
      Kept.push_back(Flag.str());
    if ((Flag == "-mllvm" || Flag == "-Xclang") && !Flags.empty())
      Kept.push_back(Flags.consume_front());
  }
  return Kept;
}

/// The job for an entry of a compilation database.
static std::optional<Job> parseEntry(const json::Value &Entry,
                                     json::Path::Root &Problem) {
  Job J;
  std::vector<std::string> Words;
  std::string Command;
  json::ObjectMapper Fields(Entry, Problem);
  if (!Fields || !Fields.map("file", J.File) ||
      !Fields.map("directory", J.Directory) ||
      !Fields.mapOptional("arguments", Words) ||
      (Words.empty() && !Fields.map("command", Command)))
    return std::nullopt;
  BumpPtrAllocator Storage;
  StringSaver Saver(Storage);
  SmallVector<const char *> Split;
  cl::TokenizeGNUCommandLine(Command, Saver, Split);
  append_range(Words, Split);

  // The compiler, and any launcher before it, give way to clang.
  ArrayRef<std::string> Flags = Words;
  auto IsSource = [&, Source = absolute(J.Directory, J.File)](StringRef Word) {
    return !Word.starts_with("-") && absolute(J.Directory, Word) == Source;
  };
  for (; !Flags.empty() && !StringRef("-@").contains(Flags[0][0]) &&
         !IsSource(Flags[0]);
       Flags.consume_front())
    J.IsCxx |= sys::path::filename(Flags[0]).contains("++");
  J.Flags = withoutOutputs(Flags);
  erase_if(*J.Flags, IsSource);
  return J;
}

static Expected<std::vector<Job>> readDatabase(const Options &O) {
  std::string Path = O.BuildFolder;
  if (!sys::fs::is_regular_file(Path))
    Path += "/compile_commands.json";
  Expected<json::Value> Database = readJSONFile(Path);
  if (!Database)
    return Database.takeError();
  if (!Database->getAsArray())
    return createStringError("'" + Path + "' is not a list of commands");
  std::vector<Job> Jobs;
  for (auto [Index, Entry] : enumerate(*Database->getAsArray())) {
    json::Path::Root Problem("entry");
    std::optional<Job> J = parseEntry(Entry, Problem);
    if (!J)
      return createStringError("'" + Path + "', command " + Twine(Index + 1) +
                               ": " + toString(Problem.getError()));
    auto IsSame = [&](StringRef File) {
      return absolute("", File) == absolute(J->Directory, J->File);
    };
    if (sys::path::extension(J->File).equals_insensitive(".s") ||
        !(O.Files.empty() || any_of(O.Files, IsSame)))
      continue;
    if (O.ClangFlags)
      append_range(*J->Flags, withoutOutputs(*O.ClangFlags));
    Jobs.push_back(std::move(*J));
  }
  for (StringRef File : O.Files)
    if (none_of(Jobs, [&](const Job &J) {
          return absolute("", File) == absolute(J.Directory, J.File);
        }))
      return createStringError("'" + Path + "' has no command for '" + File +
                               "'");
  if (Jobs.empty())
    return createStringError("'" + Path + "' has no commands");
  return Jobs;
}

Expected<std::vector<Job>> planJobs(const Options &O) {
  if (!O.BuildFolder.empty())
    return readDatabase(O);
  if (!O.After.empty())
    return std::vector{Job{O.After}};
  std::vector<Job> Jobs;
  for (const std::string &File : O.Files) {
    Job &J = Jobs.emplace_back(Job{File});
    if (O.ClangFlags)
      J.Flags = withoutOutputs(*O.ClangFlags);
    else if (!isIR(File))
      J.Flags = {"-O2"};
  }
  return Jobs;
}

} // namespace salvor::check
