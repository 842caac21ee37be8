//===- Unit.cpp - The adapter to LLVM's private DWARF writer --------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DwarfEmitter/LLVMInternals/Unit.h"
#include "llvm/CodeGen/AsmPrinterHandler.h"
#include "llvm/CodeGen/DebugHandlerBase.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

// Members of DwarfDebug, DwarfCompileUnit and DwarfUnit. A unit starts with its
// DIEUnit, and `this` is the first argument. The references are weak, so that
// the plugin still loads into an LLVM that lacks them.
#define LLVM_SYMBOL(Symbol)                                                    \
  __asm__(Symbol) __attribute__((weak, visibility("default")))
#define LLVM_MEMBER(Symbol) LLVM_SYMBOL("_ZN4llvm" Symbol)

namespace salvor::hidden {
DIEUnit *getOrCreateUnit(DwarfDebug *, const DICompileUnit *) LLVM_MEMBER(
    "10DwarfDebug27getOrCreateDwarfCompileUnitEPKNS_13DICompileUnitE");
DIE *getOrCreateSubprogram(DIEUnit *, const DISubprogram *, const Function *,
                           bool Minimal)
    LLVM_MEMBER("16DwarfCompileUnit24getOrCreateSubprogramDIEEPKNS_"
                "12DISubprogramEPKNS_8FunctionEb");
DIE *getOrCreateAbstractSubprogram(DIEUnit *, const DISubprogram *)
    LLVM_MEMBER("16DwarfCompileUnit32getOrCreateAbstractSubprogramDIEEPKNS_"
                "12DISubprogramE");
DIE *getOrCreateType(DIEUnit *, const MDNode *)
    LLVM_MEMBER("9DwarfUnit18getOrCreateTypeDIEEPKNS_6MDNodeE");
DIE *getEntry(DIEUnit *, const DINode *)
    LLVM_SYMBOL("_ZNK4llvm9DwarfUnit6getDIEEPKNS_6DINodeE");
void addLabelAddress(DIEUnit *, DIE &, dwarf::Attribute, const MCSymbol *)
    LLVM_MEMBER("16DwarfCompileUnit15addLabelAddressERNS_3DIEENS_"
                "5dwarf9AttributeEPKNS_8MCSymbolE");
void addString(DIEUnit *, DIE &, dwarf::Attribute, StringRef) LLVM_MEMBER(
    "9DwarfUnit9addStringERNS_3DIEENS_5dwarf9AttributeENS_9StringRefE");
void addEntry(DIEUnit *, DIE &, dwarf::Attribute, DIE &)
    LLVM_MEMBER("9DwarfUnit11addDIEEntryERNS_3DIEENS_5dwarf9AttributeES2_");
void addType(DIEUnit *, DIE &, const DIType *, dwarf::Attribute) LLVM_MEMBER(
    "9DwarfUnit7addTypeERNS_3DIEEPKNS_6DITypeENS_5dwarf9AttributeE");
void addRanges(DIEUnit *, DIE &, SmallVector<LabelRange, 2>)
    LLVM_MEMBER("16DwarfCompileUnit17addScopeRangeListERNS_3DIEENS_"
                "11SmallVectorINS_9RangeSpanELj2EEE");
void addOpAddress(DIEUnit *, DIELoc &, const MCSymbol *)
    LLVM_MEMBER("9DwarfUnit12addOpAddressERNS_6DIELocEPKNS_8MCSymbolE");
dwarf::Tag spellTag(DIEUnit *, dwarf::Tag) LLVM_SYMBOL(
    "_ZNK4llvm16DwarfCompileUnit17getDwarf5OrGNUTagENS_5dwarf3TagE");
dwarf::Attribute spellAttribute(DIEUnit *, dwarf::Attribute) LLVM_SYMBOL(
    "_ZNK4llvm16DwarfCompileUnit18getDwarf5OrGNUAttrENS_5dwarf9AttributeE");
unsigned getOrCreateSourceID(DIEUnit *, const DIFile *)
    LLVM_MEMBER("16DwarfCompileUnit19getOrCreateSourceIDEPKNS_6DIFileE");
} // namespace salvor::hidden

namespace salvor {

bool Unit::isAvailable() {
  using namespace hidden;
  return getOrCreateUnit && getOrCreateSubprogram &&
         getOrCreateAbstractSubprogram && getOrCreateType && getEntry &&
         addLabelAddress && hidden::addString && addEntry && hidden::addType &&
         hidden::addRanges && addOpAddress && spellTag && spellAttribute &&
         getOrCreateSourceID;
}

bool splitsDwarf(const TargetMachine &TM) {
  return !TM.Options.MCOptions.SplitDwarfFile.empty();
}

ExpressionOptions optionsFor(const TargetMachine &TM) {
  unsigned Width = TM.getPointerSizeInBits(0);
  return {.IsRelocatable = TM.isPositionIndependent(),
          .HasSharedEntries = !splitsDwarf(TM) && Width == 64,
          .StackWidth = Width,
          .HasBaseTypes = !splitsDwarf(TM)};
}

Unit::Unit(AsmPrinter &Printer, const DICompileUnit &Node)
    : Self(hidden::getOrCreateUnit(Printer.getDwarfDebug(), &Node)),
      IsSplit(splitsDwarf(Printer.TM)),
      IsVersion4(Printer.getDwarfVersion() == 4) {}

dwarf::Tag Unit::spell(dwarf::Tag Tag) const {
  return hidden::spellTag(Self, Tag);
}

dwarf::Attribute Unit::spell(dwarf::Attribute Attribute) const {
  return hidden::spellAttribute(Self, Attribute);
}

DIE &Unit::entryOf(const DISubprogram &Subprogram, const Function &F) {
  return *hidden::getOrCreateSubprogram(Self, &Subprogram, &F, false);
}

DIE &Unit::getAbstractEntry(const DISubprogram &Subprogram) {
  return *hidden::getOrCreateAbstractSubprogram(Self, &Subprogram);
}

DIE *Unit::find(const DINode &Node) { return hidden::getEntry(Self, &Node); }

void Unit::createType(const DIType &Type) {
  hidden::getOrCreateType(Self, &Type);
}

void Unit::addAddress(DIE &Entry, dwarf::Attribute Attribute,
                      const MCSymbol *Label) {
  hidden::addLabelAddress(Self, Entry, Attribute, Label);
}

void Unit::addString(DIE &Entry, dwarf::Attribute Attribute, StringRef Text) {
  hidden::addString(Self, Entry, Attribute, Text);
}

void Unit::addReference(DIE &Entry, dwarf::Attribute Attribute, DIE &Target) {
  hidden::addEntry(Self, Entry, Attribute, Target);
}

void Unit::addType(DIE &Entry, dwarf::Attribute Attribute, const DIType &Type) {
  hidden::addType(Self, Entry, &Type, Attribute);
}

void Unit::addRanges(DIE &Scope, SmallVector<LabelRange, 2> Ranges) {
  hidden::addRanges(Self, Scope, std::move(Ranges));
}

unsigned Unit::fileNumber(const DIFile *File) {
  return hidden::getOrCreateSourceID(Self, File);
}

uint64_t Unit::addressIndex(const MCSymbol *Label) {
  DIELoc Operation;
  hidden::addOpAddress(Self, Operation, Label);
  return std::next(Operation.values().begin())->getDIEInteger().getValue();
}

void appendHandler(AsmPrinter &Printer,
                   std::unique_ptr<AsmPrinterHandler> Handler) {
  struct Opened : AsmPrinter {
    using AsmPrinter::Handlers;
  };
  (Printer.*&Opened::Handlers).push_back(std::move(Handler));
}

/// DebugHandlerBase is the only base class of DwarfDebug.
void setPreviousLocation(AsmPrinter &Printer, const DebugLoc &Location) {
  struct Opened : DebugHandlerBase {
    using DebugHandlerBase::PrevInstLoc;
  };
  reinterpret_cast<DebugHandlerBase *>(Printer.getDwarfDebug())
          ->*&Opened::PrevInstLoc = Location;
}

} // namespace salvor
