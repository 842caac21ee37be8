//===- Unit.h - The adapter to LLVM's private DWARF writer ------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM exports its compile unit class but installs no header for it. This is
// the only place that knows of it.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_DWARFEMITTER_LLVMINTERNALS_UNIT_H
#define SALVOR_LIB_DWARFEMITTER_LLVMINTERNALS_UNIT_H

#include "salvor/Dwarf/Expression.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/DIE.h"

namespace salvor {

/// The code between two labels, laid out as LLVM's RangeSpan.
struct LabelRange {
  const llvm::MCSymbol *Begin, *End;
};

/// Whether \p TM puts most of the DWARF into a file of its own.
bool splitsDwarf(const llvm::TargetMachine &TM);

/// What the expressions in the output of \p TM depend on.
ExpressionOptions optionsFor(const llvm::TargetMachine &TM);

/// A compile unit that LLVM is building.
class Unit {
public:
  /// Whether the running LLVM exports all that this class calls.
  static bool isAvailable();

  Unit(llvm::AsmPrinter &Printer, const llvm::DICompileUnit &Node);

  llvm::DIE &root() { return Self->getUnitDie(); }

  bool isSplit() const { return IsSplit; }
  bool isVersion4() const { return IsVersion4; }

  /// What this unit calls a tag or an attribute of DWARF 5's call sites.
  llvm::dwarf::Tag spell(llvm::dwarf::Tag Tag) const;
  llvm::dwarf::Attribute spell(llvm::dwarf::Attribute Attribute) const;

  /// The entry of \p Subprogram, which describes \p F. It is made if need be.
  llvm::DIE &entryOf(const llvm::DISubprogram &Subprogram,
                     const llvm::Function &F);

  /// The abstract instance of \p Subprogram, which must have been inlined.
  llvm::DIE &getAbstractEntry(const llvm::DISubprogram &Subprogram);

  /// The entry of \p Node, if it has one yet.
  llvm::DIE *find(const llvm::DINode &Node);

  /// Creates the entry of \p Type, unless it exists.
  void createType(const llvm::DIType &Type);

  void addAddress(llvm::DIE &Entry, llvm::dwarf::Attribute Attribute,
                  const llvm::MCSymbol *Label);
  void addString(llvm::DIE &Entry, llvm::dwarf::Attribute Attribute,
                 llvm::StringRef Text);
  void addReference(llvm::DIE &Entry, llvm::dwarf::Attribute Attribute,
                    llvm::DIE &Target);
  void addType(llvm::DIE &Entry, llvm::dwarf::Attribute Attribute,
               const llvm::DIType &Type);
  void addRanges(llvm::DIE &Scope, llvm::SmallVector<LabelRange, 2> Ranges);

  /// The number of \p File in the line table.
  unsigned fileNumber(const llvm::DIFile *File);

  /// The index of \p Label in .debug_addr.
  uint64_t addressIndex(const llvm::MCSymbol *Label);

private:
  llvm::DIEUnit *Self;
  bool IsSplit, IsVersion4;
};

/// Has \p Printer call \p Handler after LLVM's DWARF writer, for the rest of
/// the module. The public interface can only put a handler before it.
void appendHandler(llvm::AsmPrinter &Printer,
                   std::unique_ptr<llvm::AsmPrinterHandler> Handler);

/// Tells LLVM's DWARF writer that the line table's last row is for \p Location.
void setPreviousLocation(llvm::AsmPrinter &Printer,
                         const llvm::DebugLoc &Location);

} // namespace salvor

#endif // SALVOR_LIB_DWARFEMITTER_LLVMINTERNALS_UNIT_H
