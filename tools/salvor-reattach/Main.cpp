//===- Main.cpp - The salvor reattach command -----------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The output is the whole rebuilt file, with the identifiers by which debuggers
// match it to the shipped one. Since it keeps the code and the unwind tables,
// it serves both as a separate debug file and in place of the shipped file.
//
//===----------------------------------------------------------------------===//

#include "Compare.h"
#include "DebugLink.h"

#include "Support/Output.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace llvm::object;
using namespace salvor;

static constexpr int RefusedStatus = 1, UsageStatus = 2;

static constexpr const char *Usage =
    R"(Gives a program that has been shipped the debug info of a Salvor rebuild.

usage: salvor reattach SHIPPED REBUILT -o FILE
       salvor reattach SHIPPED REBUILT --debug-dir=DIRECTORY

Both must load the same bytes. The output is a copy of REBUILT that matches the
build id and the .gnu_debuglink of SHIPPED. Debug with 'gdb FILE CORE'.

  -o FILE                write the output to FILE
  --debug-dir=DIRECTORY  write it under DIRECTORY/.build-id, where gdb looks
                         after 'set debug-file-directory DIRECTORY'
)";

namespace {
/// A parsed ELF file and its contents.
struct Input {
  std::unique_ptr<MemoryBuffer> Bytes;
  std::unique_ptr<ELFObjectFileBase> File;

  Error read(StringRef Path);
};

/// The command line. Usage describes it.
struct Options {
  cl::list<std::string> Files{cl::Positional};
  cl::opt<std::string> Output{"o"}, DebugDirectory{"debug-dir"};
};
} // namespace

Error Input::read(StringRef Path) {
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  Bytes = std::move(*Buffer);
  auto Parsed = ObjectFile::createObjectFile(Bytes->getMemBufferRef());
  if (!Parsed)
    return createFileError(Path, Parsed.takeError());
  if (!(*Parsed)->isELF())
    return createFileError(Path, createStringError("not an ELF file"));
  File = cast<ELFObjectFileBase>(std::move(*Parsed));
  return Error::success();
}

/// Returns the path of the output, and creates its directory for --debug-dir.
static Expected<std::string> prepareOutputPath(const Options &Given,
                                               StringRef HexId) {
  if (Given.DebugDirectory.empty())
    return Given.Output;
  if (HexId.empty())
    return createStringError("the shipped file has no build id, which "
                             "--debug-dir needs; use -o FILE");
  std::string Directory =
      Given.DebugDirectory + "/.build-id/" + HexId.take_front(2).str();
  if (std::error_code Failure = sys::fs::create_directories(Directory))
    return createFileError(Directory, Failure);
  return Directory + "/" + HexId.drop_front(2).str() + ".debug";
}

/// Returns the contents of \p Rebuilt, changed to match the build id and the
/// debug link of \p Shipped. Both build ids must have the same size.
static std::string createDebugFile(const ObjectFile &Shipped,
                                   const ObjectFile &Rebuilt) {
  std::string Contents = Rebuilt.getData().str();
  if (StringRef Id = toStringRef(getBuildID(&Rebuilt)); !Id.empty())
    Contents.replace(Id.data() - Rebuilt.getData().data(), Id.size(),
                     toStringRef(getBuildID(&Shipped)));
  if (std::optional<uint32_t> CRC = readDebugLinkCRC(Shipped))
    padToMatchCRC(Contents, *CRC);
  return Contents;
}

static void printSummary(const ObjectFile &Shipped, StringRef OutputPath,
                         StringRef HexId) {
  errs() << "salvor: wrote '" << OutputPath << "' "
         << (HexId.empty() ? "without a build id" : "for build id ") << HexId
         << '\n';
  if (!Shipped.hasDebugInfo())
    return;
  errs() << "salvor: note: '" << Shipped.getFileName()
         << "' has debug info of its own, which debuggers prefer to a separate "
            "debug file.\nOpen the output in its place (docs/reattach.md has "
            "the commands for a shared library):\n  gdb ";
  sys::printArg(errs(), OutputPath, /*Quote=*/false);
  errs() << " CORE\n";
}

static Error reattachDebugInfo(const Options &Given) {
  Input Shipped, Rebuilt;
  if (Error Failure = Shipped.read(Given.Files[0]))
    return Failure;
  if (Error Failure = Rebuilt.read(Given.Files[1]))
    return Failure;
  if (!Rebuilt.File->hasDebugInfo())
    return createStringError(
        "'" + Given.Files[1] +
        "' has no debug info; the "
        "rebuild comes second, built with -g and not stripped");
  if (Error Failure = checkSameImage(*Shipped.File, *Rebuilt.File))
    return Failure;

  std::string HexId = toHex(getBuildID(Shipped.File.get()), /*LowerCase=*/true);
  Expected<std::string> OutputPath = prepareOutputPath(Given, HexId);
  if (!OutputPath)
    return OutputPath.takeError();
  for (const std::string &InputPath : Given.Files)
    if (sys::fs::equivalent(InputPath, *OutputPath))
      return createStringError("the output would replace '" + InputPath + "'");
  if (Error Failure = writeOutput(
          *OutputPath, createDebugFile(*Shipped.File, *Rebuilt.File)))
    return Failure;
  printSummary(*Shipped.File, *OutputPath, HexId);
  return Error::success();
}

int main(int Argc, char **Argv) {
  std::vector<const char *> Arguments(Argv, Argv + Argc);
  if (any_of(Arguments,
             [](StringRef A) { return A == "--help" || A == "-h"; })) {
    outs() << Usage;
    return 0;
  }
  cl::ResetCommandLineParser();
  Options Given;
  Arguments[0] = "salvor reattach";
  if (!cl::ParseCommandLineOptions(Arguments.size(), Arguments.data(), "",
                                   &errs()))
    return UsageStatus;
  if (Given.Files.size() != 2 ||
      Given.Output.empty() == Given.DebugDirectory.empty()) {
    errs() << Usage;
    return UsageStatus;
  }
  if (Error Failure = reattachDebugInfo(Given)) {
    errs() << "salvor: error: " << toString(std::move(Failure)) << '\n';
    return RefusedStatus;
  }
  return 0;
}
