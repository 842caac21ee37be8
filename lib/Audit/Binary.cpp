//===- Binary.cpp - The file of one build ---------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Binary.h"
#include "Child.h"
#include "Decoder.h"

#include "llvm/DebugInfo/DWARF/DWARFCompileUnit.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using llvm::object::ELFObjectFileBase;
using namespace salvor::audit;

Binary::Binary() = default;
Binary::~Binary() = default;

template <typename T> static T valueOrDefault(Expected<T> Value) {
  return expectedToOptional(std::move(Value)).value_or(T());
}

Expected<std::unique_ptr<Binary>> Binary::open(StringRef Path) {
  std::unique_ptr<Binary> Result(new Binary);
  Result->Path = makeAbsolute(Path);
  if (Error Problem = Result->read())
    return createFileError(Path, std::move(Problem));
  return Result;
}

Error Binary::read() {
  auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false);
  if (!Buffer)
    return errorCodeToError(Buffer.getError());
  Contents = std::move(*Buffer);
  if (identify_magic(Contents->getBuffer()) == file_magic::unknown)
    return createStringError("not a compiled program; to audit source files, "
                             "put --sources before them");
  auto File = object::ObjectFile::createObjectFile(*Contents);
  if (!File)
    return File.takeError();
  if (!isa<object::ELF64LEObjectFile>(**File) ||
      (*File)->getArch() != Triple::x86_64)
    return createStringError("not an x86-64 ELF program");
  Object = cast<ELFObjectFileBase>(std::move(*File));

  readSections();
  if (!HasLoader)
    return createStringError(
        "not a dynamically linked program; the audit "
        "cannot run a library, or one linked with -static");
  if (!sys::fs::can_execute(Path))
    return createStringError("no permission to run it");
  Dwarf = DWARFContext::create(*Object,
                               DWARFContext::ProcessDebugRelocations::Ignore,
                               nullptr, "", consumeError, consumeError);
  if (Dwarf->getNumCompileUnits() == 0)
    return createStringError(
        "no debug info; compile it with -g and do not strip it");
  readSymbols();
  findCalls();
  return Error::success();
}

void Binary::readSections() {
  for (object::ELFSectionRef Section : Object->sections()) {
    uint64_t Flags = Section.getFlags(), Address = Section.getAddress();
    if (!(Flags & ELF::SHF_ALLOC))
      continue;
    auto Widen = [&](Extent &Range) {
      Range = {std::min(Range.Begin, Address),
               std::max(Range.End, Address + Section.getSize())};
    };
    Widen(Image);
    if (Flags & ELF::SHF_EXECINSTR)
      Widen(Code);
    if (!(Flags & ELF::SHF_WRITE))
      ConstantSections[Address] =
          arrayRefFromStringRef(valueOrDefault(Section.getContents()));
    HasLoader |= valueOrDefault(Section.getName()) == ".interp";
  }
}

void Binary::readSymbols() {
  for (object::ELFSymbolRef Entry : Object->symbols()) {
    uint64_t Address = valueOrDefault(Entry.getAddress());
    uint8_t Type = Entry.getELFType();
    if (!Address || !Entry.getSize() ||
        (Type != ELF::STT_FUNC && Type != ELF::STT_OBJECT))
      continue;
    Symbol Found{valueOrDefault(Entry.getName()),
                 {Address, Address + Entry.getSize()},
                 Type == ELF::STT_FUNC,
                 Entry.getBinding() == ELF::STB_WEAK};
    auto [Known, IsNew] = Symbols.emplace(Address, Found);
    if (!IsNew && Found.Name < Known->second.Name)
      Known->second = Found;
  }
  for (const object::ELFPltEntry &Entry :
       Object->getPltEntries(getSubtarget())) {
    if (!Entry.Symbol)
      continue;
    StringRef Name = valueOrDefault(
        object::SymbolRef(*Entry.Symbol, Object.get()).getName());
    Symbols[Entry.Address] = {
        Name, {Entry.Address, Entry.Address}, true, false};
  }
}

void Binary::findCalls() {
  constexpr unsigned ShortestCall = 5;
  for (const auto &[Address, Caller] : Symbols) {
    const DWARFUnit *Unit =
        Caller.IsCode ? Dwarf->getCompileUnitForCodeAddress(Address) : nullptr;
    if (!Unit)
      continue;
    for (const Operation &Inst : decode(getCode(Caller.Range), Address)) {
      if (!Inst.Target || Inst.Size < ShortestCall ||
          (Inst.IsJump && Caller.Range.contains(*Inst.Target)))
        continue;
      auto Callee = Symbols.find(*Inst.Target);
      // A jump to the cold part of a function has live flags and a red zone.
      if (Callee == Symbols.end() || Callee->second.Name.contains(".cold"))
        continue;
      bool LeavesUnit =
          !Callee->second.IsWeak &&
          Dwarf->getCompileUnitForCodeAddress(*Inst.Target) != Unit;
      Calls.push_back({Inst.end(), &Callee->second, LeavesUnit});
    }
  }
}

const Symbol *Binary::findSymbol(uint64_t Address) const {
  auto After = Symbols.upper_bound(Address);
  if (After == Symbols.begin())
    return nullptr;
  const Symbol &Last = std::prev(After)->second;
  return Last.Range.contains(Address) ? &Last : nullptr;
}

ArrayRef<uint8_t> Binary::getConstantBytes(uint64_t Address) const {
  auto After = ConstantSections.upper_bound(Address);
  if (After == ConstantSections.begin())
    return {};
  const auto &[Begin, Bytes] = *std::prev(After);
  return Bytes.drop_front(std::min<uint64_t>(Address - Begin, Bytes.size()));
}

bool Binary::isFromGcc() const {
  DWARFUnit *Unit = Dwarf->getUnitAtIndex(0);
  for (const auto &[Address, Entry] : Symbols)
    if (Entry.Name == "main")
      if (DWARFUnit *Main = Dwarf->getCompileUnitForCodeAddress(Address))
        Unit = Main;
  DWARFDie Root = Unit->getNonSkeletonUnitDIE();
  return dwarf::toStringRef(Root.find(dwarf::DW_AT_producer))
      .starts_with("GNU");
}
