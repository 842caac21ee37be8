//===- Compare.cpp - Tell if two programs load the same bytes -------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compare.h"

#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/DebugInfo/DWARF/DWARFDebugFrame.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::object;

namespace {
/// A part of the file that is loaded.
struct Segment {
  uint64_t Address, Size;
  uint32_t Flags;
  StringRef Bytes;
};

/// What a loader takes from a file.
struct Image {
  uint64_t Entry = 0;
  std::vector<Segment> Segments;

  /// Returns the bytes from \p Address to the end of their segment.
  StringRef read(uint64_t Address) const {
    for (const Segment &Part : Segments)
      if (Address - Part.Address < Part.Bytes.size())
        return Part.Bytes.substr(Address - Part.Address);
    return "";
  }
};
} // namespace

template <typename T> static Expected<Image> readImage(const ELFFile<T> &File) {
  auto Headers = File.program_headers();
  if (!Headers)
    return Headers.takeError();
  Image Result{File.getHeader().e_entry, {}};
  for (const auto &Header : *Headers) {
    if (Header.p_type != ELF::PT_LOAD)
      continue;
    Expected<ArrayRef<uint8_t>> Bytes = File.getSegmentContents(Header);
    if (!Bytes)
      return Bytes.takeError();
    Result.Segments.push_back(
        {Header.p_vaddr, Header.p_memsz, Header.p_flags, toStringRef(*Bytes)});
  }
  if (Result.Segments.empty())
    return createStringError(
        "it loads nothing; give a program or a shared library");
  return Result;
}

static Expected<Image> readImage(const ELFObjectFileBase &File) {
  auto Read = [&]() -> Expected<Image> {
    if (const auto *Known = dyn_cast<ELF64LEObjectFile>(&File))
      return readImage(Known->getELFFile());
    if (const auto *Known = dyn_cast<ELF32LEObjectFile>(&File))
      return readImage(Known->getELFFile());
    return createStringError("big-endian files are not supported");
  };
  Expected<Image> Result = Read();
  if (!Result)
    return createFileError(File.getFileName(), Result.takeError());
  return Result;
}

/// Returns the function or variable of \p File at \p Address, for a message.
static std::optional<std::string> findOwner(const ELFObjectFileBase &File,
                                            uint64_t Address) {
  for (ELFSymbolRef Symbol : File.symbols()) {
    std::optional<uint64_t> Start = expectedToOptional(Symbol.getAddress());
    std::optional<StringRef> Name = expectedToOptional(Symbol.getName());
    bool IsFunction = Symbol.getELFType() == ELF::STT_FUNC;
    if (Start && Name && Address - *Start < Symbol.getSize() &&
        (IsFunction || Symbol.getELFType() == ELF::STT_OBJECT))
      return formatv("{0} '{1}'", IsFunction ? "function" : "variable",
                     demangle(*Name));
  }
  return std::nullopt;
}

/// Returns the address and size of each function in the unwind tables, which
/// stripping keeps.
static std::map<uint64_t, uint64_t> readFunctions(const ObjectFile &File) {
  std::map<uint64_t, uint64_t> Result;
  auto Dwarf =
      DWARFContext::create(File, DWARFContext::ProcessDebugRelocations::Ignore,
                           nullptr, "", consumeError, consumeError);
  if (auto Table = expectedToOptional(Dwarf->getEHFrame()))
    for (const dwarf::FrameEntry &Entry : **Table)
      if (const auto *Function = dyn_cast<dwarf::FDE>(&Entry))
        Result[Function->getInitialLocation()] = Function->getAddressRange();
  return Result;
}

/// A function of another size moves all later ones, and so changes bytes in
/// their callers too. It is the one to name.
static std::optional<std::string>
findResized(const ELFObjectFileBase &Shipped,
            const ELFObjectFileBase &Rebuilt) {
  for (auto [Old, New] : zip(readFunctions(Shipped), readFunctions(Rebuilt)))
    if (Old.second != New.second)
      if (std::optional<std::string> Owner = findOwner(Rebuilt, New.first))
        return formatv("{0} has {1} bytes, but was shipped with {2}", *Owner,
                       New.second, Old.second);
  return std::nullopt;
}

/// Describes the first byte that differs in the code of \p Rebuilt, or in its
/// other sections. Headers and padding do not count, since stripping alters
/// them.
static std::optional<std::string> findChanged(const Image &Shipped,
                                              const ELFObjectFileBase &Rebuilt,
                                              bool InCode) {
  StringRef Id = toStringRef(getBuildID(&Rebuilt));
  for (ELFSectionRef Section : Rebuilt.sections()) {
    if (!(Section.getFlags() & ELF::SHF_ALLOC) || Section.isText() != InCode ||
        Section.getType() == ELF::SHT_NOBITS)
      continue;
    StringRef New = expectedToOptional(Section.getContents()).value_or("");
    StringRef Old = Shipped.read(Section.getAddress());
    for (size_t At = 0; At < New.size(); ++At) {
      const char *Byte = New.begin() + At;
      if ((At < Old.size() && Old[At] == *Byte) ||
          (Byte >= Id.begin() && Byte < Id.end()))
        continue;
      uint64_t Address = Section.getAddress() + At;
      StringRef Name = expectedToOptional(Section.getName()).value_or("");
      return formatv(
          "{0} differs at {1:x}",
          findOwner(Rebuilt, Address).value_or("section " + Name.str()),
          Address);
    }
  }
  return std::nullopt;
}

Error salvor::checkSameImage(const ELFObjectFileBase &Shipped,
                             const ELFObjectFileBase &Rebuilt) {
  Image Old, New;
  if (Error Problem = readImage(Shipped).moveInto(Old))
    return Problem;
  if (Error Problem = readImage(Rebuilt).moveInto(New))
    return Problem;
  if (Shipped.getArch() != Rebuilt.getArch())
    return createStringError("the two files are for different processors");
  if (getBuildID(&Shipped).size() != getBuildID(&Rebuilt).size())
    return createStringError("the two files have build ids of different kinds; "
                             "link with the same linker and --build-id");

  bool HasSameLayout =
      Old.Entry == New.Entry &&
      llvm::equal(Old.Segments, New.Segments,
                  [](const Segment &A, const Segment &B) {
                    return std::tie(A.Address, A.Size, A.Flags) ==
                           std::tie(B.Address, B.Size, B.Flags);
                  });
  std::optional<std::string> Changed = findChanged(Old, Rebuilt, true);
  if (!Changed)
    Changed = findChanged(Old, Rebuilt, false);
  if (!Changed && HasSameLayout)
    return Error::success();
  if (std::optional<std::string> Resized = findResized(Shipped, Rebuilt))
    Changed = Resized;
  else if (!HasSameLayout)
    Changed =
        "its segments have other sizes" + (Changed ? ", and " + *Changed : "");
  return createStringError(
      "the rebuild does not load the same bytes: " + *Changed +
      "; use the sources, flags, libraries and linker of the shipped build");
}
