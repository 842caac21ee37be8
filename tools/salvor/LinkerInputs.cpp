//===- LinkerInputs.cpp - Search a link's inputs for bitcode --------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LinkerInputs.h"
#include "Bitcode.h"
#include "ResponseFiles.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/Archive.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace salvor;
namespace fs = std::filesystem;

namespace {

/// Each scan function returns whether it has found Salvor's bitcode.
class InputScanner {
public:
  bool scanArguments(ArrayRef<std::string> Args);

private:
  bool scanLibrary(StringRef Name);
  bool scanFile(const fs::path &Path);
  bool scanObject(StringRef Contents) const;
  bool scanArchive(StringRef Contents, const fs::path &Directory);
  bool scanLinkerScript(StringRef Text, const fs::path &Directory);
  fs::path findInSearchPath(ArrayRef<std::string> FileNames) const;

  std::vector<fs::path> SearchPath;
  StringSet<> VisitedPaths;
  bool IsStatic = false;
  /// Whether the linker prefers the bitcode of a fat object to its code.
  bool UsesFatObjects = false;
};

} // namespace

static bool isRegularFile(const fs::path &Path) {
  std::error_code Error;
  return fs::is_regular_file(Path, Error);
}

/// If \p Args starts with the option \p ShortName or \p LongName, returns its
/// value, which is either joined to it or the next argument.
static std::optional<StringRef> getOptionValue(ArrayRef<std::string> Args,
                                               StringRef ShortName,
                                               StringRef LongName) {
  StringRef Option = Args.front();
  if (Option == ShortName || Option == LongName)
    return Args.size() > 1 ? StringRef(Args[1]) : "";
  if (Option.consume_front(ShortName) ||
      (Option.consume_front(LongName) && Option.consume_front("=")))
    return Option;
  return std::nullopt;
}

bool InputScanner::scanArguments(ArrayRef<std::string> Args) {
  // These options also apply to the inputs that precede them.
  for (auto Rest = Args; !Rest.empty(); Rest = Rest.drop_front())
    if (auto Directory = getOptionValue(Rest, "-L", "--library-path"))
      SearchPath.emplace_back(Directory->str());
  UsesFatObjects =
      is_contained(Args, "-plugin") || is_contained(Args, "--fat-lto-objects");

  for (; !Args.empty(); Args = Args.drop_front()) {
    const std::string &Argument = Args.front();
    if (is_contained({"-static", "--static", "-Bstatic"}, Argument))
      IsStatic = true;
    else if (Argument == "-Bdynamic")
      IsStatic = false;
    else if (Argument == "-o" && Args.size() > 1)
      Args = Args.drop_front();
    else if (auto Name = getOptionValue(Args, "-l", "--library");
             Name ? scanLibrary(*Name)
                  : scanFile(getOptionValue(Args, "-T", "--script")
                                 .value_or(Argument)
                                 .str()))
      return true;
  }
  return false;
}

fs::path InputScanner::findInSearchPath(ArrayRef<std::string> FileNames) const {
  for (const fs::path &Directory : SearchPath)
    for (const std::string &FileName : FileNames)
      if (isRegularFile(Directory / FileName))
        return Directory / FileName;
  return {};
}

bool InputScanner::scanLibrary(StringRef Name) {
  if (Name.consume_front(":"))
    return scanFile(findInSearchPath({Name.str()}));
  std::string Stem = "lib" + Name.str();
  return scanFile(IsStatic ? findInSearchPath({Stem + ".a"})
                           : findInSearchPath({Stem + ".so", Stem + ".a"}));
}

bool InputScanner::scanFile(const fs::path &Path) {
  std::error_code Error;
  if (!isRegularFile(Path) ||
      !VisitedPaths.insert(fs::canonical(Path, Error).string()).second)
    return false;
  auto Buffer = MemoryBuffer::getFile(Path.string(), /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false);
  if (!Buffer)
    return false;
  StringRef Contents = (*Buffer)->getBuffer();
  switch (identify_magic(Contents)) {
  case file_magic::archive:
    return scanArchive(Contents, Path.parent_path());
  case file_magic::unknown:
    return scanLinkerScript(Contents, Path.parent_path());
  default:
    return scanObject(Contents);
  }
}

bool InputScanner::scanObject(StringRef Contents) const {
  if (UsesFatObjects && identify_magic(Contents) == file_magic::elf_relocatable)
    Contents = getEmbeddedBitcode(Contents);
  return isSalvorBitcode(Contents);
}

// object::Archive would link all of LLVM's object file readers and their static
// constructors into this program, which runs before every compilation.
bool InputScanner::scanArchive(StringRef Contents, const fs::path &Directory) {
  using MemberHeader = object::UnixArMemHdrType;
  bool IsThin = Contents.consume_front(object::ThinArchiveMagic);
  Contents.consume_front(object::ArchiveMagic);
  StringRef NameTable;
  while (Contents.size() >= sizeof(MemberHeader)) {
    const auto *Header =
        reinterpret_cast<const MemberHeader *>(Contents.data());
    Contents = Contents.drop_front(sizeof(MemberHeader));
    StringRef Name = StringRef(Header->Name, sizeof(Header->Name)).rtrim();
    uint64_t Size = 0;
    if (!to_integer(StringRef(Header->Size, sizeof(Header->Size)).rtrim(), Size,
                    10))
      return false;
    // "/N" is a name at offset N of the name table. A thin archive names its
    // members in that way, and omits their contents.
    if (uint64_t Offset = 0; IsThin && Name.starts_with('/') &&
                             to_integer(Name.drop_front(), Offset, 10)) {
      if (scanFile(Directory /
                   NameTable.substr(Offset).split("/\n").first.str()))
        return true;
      continue;
    }
    // In the BSD format, "#1/N" is a name in the first N bytes of the member.
    uint64_t NameSize = 0;
    if (Name.consume_front("#1/") && !to_integer(Name, NameSize, 10))
      return false;
    if (Name == "//")
      NameTable = Contents.take_front(Size);
    else if (scanObject(Contents.slice(NameSize, Size)))
      return true;
    Contents = Contents.substr(alignTo(Size, 2));
  }
  return false;
}

/// Removes the next token of a linker script from \p Text.
static StringRef consumeScriptToken(StringRef &Text) {
  constexpr StringLiteral Separators = " \t\r\n,;";
  while ((Text = Text.ltrim(Separators)).consume_front("/*"))
    Text = Text.split("*/").second;
  StringRef Token;
  if (Text.consume_front("\"")) {
    std::tie(Token, Text) = Text.split('"');
    return Token;
  }
  Token =
      Text.take_front(std::max<size_t>(Text.find_first_of(" \t\r\n,;()"), 1));
  Text = Text.drop_front(Token.size());
  return Token;
}

bool InputScanner::scanLinkerScript(StringRef Text, const fs::path &Directory) {
  // The depth of parentheses within an INPUT or GROUP command.
  unsigned Depth = 0;
  for (StringRef Previous, Token; !Text.empty(); Previous = Token) {
    Token = consumeScriptToken(Text);
    if (Token == "(") {
      Depth += Depth > 0 || Previous == "INPUT" || Previous == "GROUP";
    } else if (Token == ")") {
      Depth -= Depth > 0;
    } else if (Depth > 0) {
      std::string Name = Token.str();
      if (Name.starts_with("-l")
              ? scanLibrary(Token.drop_front(2))
              : scanFile(Name) || scanFile(Directory / Name) ||
                    scanFile(findInSearchPath({Name})))
        return true;
    }
  }
  return false;
}

bool salvor::readsSalvorBitcode(const Arguments &LinkJob) {
  Arguments Args;
  for (const std::string &Argument : drop_begin(LinkJob)) {
    // Reading a pipe would leave nothing for the linker.
    if (Argument.starts_with('@') && isRegularFile(Argument.substr(1)))
      Args.append_range(expandArgument(Argument, QuotingStyle::Posix).Values);
    else
      Args.push_back(Argument);
  }
  return InputScanner().scanArguments(Args);
}
