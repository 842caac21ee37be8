//===- UnitWriter.cpp - Expressions and lists in one unit -----------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DwarfEmitter/UnitWriter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace salvor {

/// Calls \p Bytes and \p Fixup for the parts of \p E, in order.
static void
forEachPart(const DwarfExpression &E,
            function_ref<void(ArrayRef<uint8_t>)> Bytes,
            function_ref<void(const DwarfExpression::Fixup &)> Fixup) {
  unsigned Done = 0;
  for (const DwarfExpression::Fixup &F : E.Fixups) {
    Bytes(ArrayRef(E.Bytes).slice(Done, F.Offset - Done));
    Fixup(F);
    Done = F.Offset + F.size();
  }
  Bytes(ArrayRef(E.Bytes).drop_front(Done));
}

void UnitWriter::omitFromNameIndex(DIE &Entry) {
  Entry.addValue(Allocator, DW_AT_declaration, DW_FORM_flag_present,
                 DIEInteger(1));
}

void UnitWriter::appendToProducer(StringRef Suffix) {
  DIEValue Producer = root().findAttribute(DW_AT_producer);
  if (Producer.getType() != DIEValue::isString)
    return;
  root().deleteValue(DW_AT_producer);
  addString(root(), DW_AT_producer,
            (Producer.getDIEString().getString() + Suffix).str());
}

const UnitWriter::Shared &UnitWriter::share(SharedEntry Which) {
  Shared &S = Entries[static_cast<unsigned>(Which)];
  if (S.Entry)
    return S;
  // At the front of the unit, two bytes are enough for the offset.
  S.Entry = &root().addChildFront(
      DIE::get(Allocator,
               isBaseType(Which) ? DW_TAG_base_type : DW_TAG_dwarf_procedure));
  S.Operand = Printer.createTempSymbol("salvor_entry");
  if (!isBaseType(Which)) {
    Architecture For = Printer.TM.getTargetTriple().isAArch64()
                           ? Architecture::AArch64
                           : Architecture::X86_64;
    S.Entry->addValue(Allocator,
                      attribute(DW_AT_location, procedureBody(Which, For)));
    return S;
  }
  unsigned Encoding = isFloatType(Which) ? DW_ATE_float : DW_ATE_unsigned;
  unsigned Width = getTypeWidth(Which);
  // pahole rejects a base type without a name, and knows names of this form.
  addString(*S.Entry, DW_AT_name,
            (AttributeEncodingString(Encoding) + "_" + Twine(Width)).str());
  S.Entry->addValue(Allocator, DW_AT_encoding, DW_FORM_data1,
                    DIEInteger(Encoding));
  S.Entry->addValue(Allocator, DW_AT_byte_size, DW_FORM_data1,
                    DIEInteger(Width / 8));
  omitFromNameIndex(*S.Entry);
  return S;
}

const MCExpr *UnitWriter::valueOf(const DwarfExpression::Fixup &F) {
  return MCSymbolRefExpr::create(F.Global ? Printer.getSymbol(F.Global)
                                          : share(F.Entry).Operand,
                                 Printer.OutContext);
}

/// The index takes all the bytes of the address, so that jumps stay right.
void UnitWriter::removeRelocations(DwarfExpression &Expression) {
  erase_if(Expression.Fixups, [&](const DwarfExpression::Fixup &F) {
    if (!F.Global)
      return false;
    uint8_t *Operand = &Expression.Bytes[F.Offset];
    Operand[-1] = isVersion4() ? DW_OP_GNU_addr_index : DW_OP_addrx;
    encodeULEB128(addressIndex(Printer.getSymbol(F.Global)), Operand, F.size());
    return true;
  });
}

DIEValue UnitWriter::attribute(dwarf::Attribute Attribute,
                               DwarfExpression Expression) {
  if (isSplit())
    removeRelocations(Expression);
  auto *Block = new (Allocator) DIELoc;
  constexpr auto Unnamed = static_cast<dwarf::Attribute>(0);
  forEachPart(
      Expression,
      [&](ArrayRef<uint8_t> Bytes) {
        for (uint8_t Byte : Bytes)
          Block->addValue(Allocator, Unnamed, DW_FORM_data1, DIEInteger(Byte));
      },
      [&](const DwarfExpression::Fixup &F) {
        if (F.Global)
          Block->addValue(Allocator, Unnamed, DW_FORM_addr,
                          DIELabel(Printer.getSymbol(F.Global)));
        else if (F.Pointee)
          Block->addValue(Allocator, Unnamed, DW_FORM_ref_addr,
                          DIEEntry(*F.Pointee));
        else if (isBaseType(F.Entry))
          Block->addValue(Allocator, Unnamed, DW_FORM_data4,
                          DIEExpr(valueOf(F)));
        else
          Block->addValue(Allocator, Unnamed, DW_FORM_ref2,
                          DIEEntry(*share(F.Entry).Entry));
      });
  Block->setSize(Expression.Bytes.size());
  return {Attribute, DW_FORM_exprloc, Block};
}

DIEValue UnitWriter::list(DIE &Entry,
                          std::vector<LocationLists::Range> Ranges) {
  uint64_t Hash = 0;
  for (LocationLists::Range &R : Ranges) {
    if (isSplit()) {
      removeRelocations(R.Expression);
      Hash = (3 * Hash) + xxh3_64bits(R.Expression.Bytes);
    }
    for (const DwarfExpression::Fixup &F : R.Expression.Fixups)
      if (!F.Global && !F.Pointee)
        share(F.Entry);
  }
  DIEValue Offset = Locations.add(std::move(Ranges), Allocator);
  if (!isSplit())
    return Offset;
  if (!Unhashed)
    Unhashed.emplace(root(), Allocator);
  return Unhashed->postpone(Entry, Offset, Hash);
}

/// Type units come first in the section of a .dwo file, but not in a package.
bool UnitWriter::hasImplicitPointers() const {
  const cl::Option *TypeUnits =
      cl::getRegisteredOptions().lookup("generate-type-units");
  return !isSplit() || isVersion4() || !TypeUnits ||
         !TypeUnits->getNumOccurrences();
}

DIE &UnitWriter::getDeclaration(const GlobalValue &Callee) {
  StringRef Symbol = Printer.getSymbol(&Callee)->getName();
  return getDeclaration(Symbol, Symbol);
}

DIE &UnitWriter::getDeclaration(StringRef GdbSymbol, StringRef LldbSymbol) {
  DIE *&Entry = Declarations[{GdbSymbol, LldbSymbol}];
  if (!Entry) {
    Entry = &root().addChild(DIE::get(Allocator, DW_TAG_subprogram));
    addString(*Entry, DW_AT_name, LldbSymbol);
    addString(*Entry, DW_AT_linkage_name, GdbSymbol);
    // lldb prefers this attribute, and gdb prefers DW_AT_linkage_name.
    if (LldbSymbol != GdbSymbol)
      addString(*Entry, DW_AT_MIPS_linkage_name, LldbSymbol);
    for (dwarf::Attribute Flag :
         {DW_AT_declaration, DW_AT_external, DW_AT_artificial})
      Entry->addValue(Allocator, Flag, DW_FORM_flag_present, DIEInteger(1));
  }
  return *Entry;
}

DIE &UnitWriter::lostObject() {
  if (!LostObject) {
    LostObject = &root().addChild(DIE::get(Allocator, DW_TAG_variable));
    LostObject->addValue(Allocator, DW_AT_artificial, DW_FORM_flag_present,
                         DIEInteger(1));
  }
  return *LostObject;
}

/// Outside of a function, no debugger lists it among the locals. gdb takes the
/// type from the pointer, and only the size from the object.
DIE &UnitWriter::addTemporary(uint64_t Size) {
  DIE *&Type = TemporaryTypes[Size];
  if (!Type) {
    Type = &root().addChild(DIE::get(Allocator, DW_TAG_structure_type));
    Type->addValue(Allocator, DW_AT_byte_size, DW_FORM_udata, DIEInteger(Size));
  }
  DIE &Entry = root().addChild(DIE::get(Allocator, DW_TAG_variable));
  Entry.addValue(Allocator, DW_AT_location, DW_FORM_data1, DIEInteger(0));
  Entry.addValue(Allocator, DW_AT_type, DW_FORM_ref4, DIEEntry(*Type));
  Entry.addValue(Allocator, DW_AT_artificial, DW_FORM_flag_present,
                 DIEInteger(1));
  return Entry;
}

void UnitWriter::emitExpression(const DwarfExpression &Expression) {
  MCStreamer &Out = *Printer.OutStreamer;
  forEachPart(
      Expression,
      [&](ArrayRef<uint8_t> Bytes) { Out.emitBytes(toStringRef(Bytes)); },
      [&](const DwarfExpression::Fixup &F) {
        if (F.Pointee)
          DIEEntry(*F.Pointee).emitValue(&Printer, DW_FORM_ref_addr);
        else
          Out.emitValue(valueOf(F), F.size());
      });
}

void UnitWriter::finish() {
  MCStreamer &Out = *Printer.OutStreamer;
  for (auto [Index, S] : enumerate(Entries)) {
    if (!S.Entry)
      continue;
    unsigned Offset = S.Entry->getOffset();
    if (isBaseType(static_cast<SharedEntry>(Index))) {
      uint8_t Padded[4];
      encodeULEB128(Offset, Padded, sizeof(Padded));
      Offset = support::endian::read32le(Padded);
    }
    Out.emitAssignment(S.Operand,
                       MCConstantExpr::create(Offset, Printer.OutContext));
  }
  Locations.emit([&](const DwarfExpression &E) { emitExpression(E); });
}

} // namespace salvor
