//===- LocationLists.cpp - The location lists of one unit -----------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//   unit             a range is
//   DWARF 5          two LEB128 offsets from the function
//   DWARF 4          two address-sized offsets from the function
//   split            an index into .debug_addr, and a length
//
// Split DWARF 5 has offsets too, but gdb 13 does not add their base.
//
//===----------------------------------------------------------------------===//

#include "DwarfEmitter/LocationLists.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCStreamer.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace salvor {

MCSection *LocationLists::section() const {
  const MCObjectFileInfo &File = *Printer.OutContext.getObjectFileInfo();
  if (Owner.isSplit())
    return Owner.isVersion4() ? File.getDwarfLocDWOSection()
                              : File.getDwarfLoclistsDWOSection();
  return Owner.isVersion4() ? File.getDwarfLocSection()
                            : File.getDwarfLoclistsSection();
}

static const MCExpr *plus(const MCExpr *Value, int Offset, MCContext &Context) {
  return Offset ? MCBinaryExpr::createAdd(
                      Value, MCConstantExpr::create(Offset, Context), Context)
                : Value;
}

const MCExpr *LocationLists::distance(Address From, Address To) const {
  MCContext &Context = Printer.OutContext;
  return plus(MCBinaryExpr::createSub(
                  MCSymbolRefExpr::create(To.Label, Context),
                  MCSymbolRefExpr::create(From.Label, Context), Context),
              int{From.IsByteBefore} - int{To.IsByteBefore}, Context);
}

void LocationLists::enterInTable(Address A) {
  auto [It, IsNew] = Indices.try_emplace({A.Label, A.IsByteBefore});
  if (!IsNew)
    return;
  if (A.IsByteBefore) {
    MCContext &Context = Printer.OutContext;
    MCSymbol *Named = Context.createTempSymbol();
    Printer.OutStreamer->emitAssignment(
        Named, plus(MCSymbolRefExpr::create(A.Label, Context), -1, Context));
    A.Label = Named;
  }
  It->second = Owner.addressIndex(A.Label);
}

DIEValue LocationLists::add(std::vector<Range> Ranges,
                            BumpPtrAllocator &Allocator) {
  MCSymbol *Label = Printer.createTempSymbol("salvor_loc");
  const MCSymbol *Base = Printer.getFunctionBegin();
  if (Owner.isVersion4())
    erase_if(Ranges, [](const Range &R) {
      return !isUInt<16>(R.Expression.Bytes.size());
    });
  if (Owner.isSplit())
    for (const Range &R : Ranges)
      enterInTable(R.Begin);
  else if (!Owner.isVersion4())
    enterInTable({Base, false});
  All.push_back({Label, Base, std::move(Ranges)});
  if (!Owner.isSplit())
    return {DW_AT_location, DW_FORM_sec_offset, DIELabel(Label)};
  // A split unit has no relocations.
  return {DW_AT_location, DW_FORM_sec_offset,
          new (Allocator) DIEDelta(Label, section()->getBeginSymbol())};
}

void LocationLists::emitIndex(uint8_t Kind, Address A) const {
  Printer.emitInt8(Kind);
  Printer.emitULEB128(Indices.at({A.Label, A.IsByteBefore}));
}

void LocationLists::emitBase(Address Base) const {
  if (!Owner.isVersion4())
    return emitIndex(DW_LLE_base_addressx, Base);
  Printer.OutStreamer->emitIntValue(-1, Printer.getPointerSize());
  Printer.OutStreamer->emitSymbolValue(Base.Label, Printer.getPointerSize());
}

void LocationLists::emitBounds(Address Base, const Range &R) const {
  MCStreamer &Out = *Printer.OutStreamer;
  auto EmitDistance = [&](Address From, Address To) {
    if (Owner.isVersion4())
      Out.emitValue(distance(From, To),
                    Owner.isSplit() ? 4 : Printer.getPointerSize());
    else
      Out.emitULEB128Value(distance(From, To));
  };
  if (Owner.isSplit()) {
    emitIndex(DW_LLE_startx_length, R.Begin);
    return EmitDistance(R.Begin, R.End);
  }
  if (!Owner.isVersion4())
    Out.emitInt8(DW_LLE_offset_pair);
  EmitDistance(Base, R.Begin);
  EmitDistance(Base, R.End);
}

void LocationLists::emitList(const List &L, ExpressionWriter Write) const {
  MCStreamer &Out = *Printer.OutStreamer;
  Address Base{L.Base, false};
  Out.emitLabel(L.Label);
  if (!Owner.isSplit())
    emitBase(Base);
  for (const Range &R : L.Ranges) {
    emitBounds(Base, R);
    if (Owner.isVersion4())
      Out.emitInt16(R.Expression.Bytes.size());
    else
      Out.emitULEB128IntValue(R.Expression.Bytes.size());
    Write(R.Expression);
  }
  if (Owner.isVersion4() && !Owner.isSplit())
    Out.emitZeros(2 * Printer.getPointerSize());
  else
    Out.emitInt8(DW_LLE_end_of_list);
}

void LocationLists::emit(ExpressionWriter Write) const {
  if (All.empty())
    return;
  MCStreamer &Out = *Printer.OutStreamer;
  Out.switchSection(section());
  MCSymbol *End = nullptr;
  if (!Owner.isVersion4()) {
    End = mcdwarf::emitListsTableHeaderStart(Out);
    Out.emitInt32(0); // The lists are named by offset, not through a table.
  }
  for (const List &L : All)
    emitList(L, Write);
  if (End)
    Out.emitLabel(End);
}

} // namespace salvor
