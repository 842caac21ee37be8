//===- UnitWriter.h - Expressions and lists in one unit ---------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_DWARFEMITTER_UNITWRITER_H
#define SALVOR_LIB_DWARFEMITTER_UNITWRITER_H

#include "DwarfEmitter/DeferredAttributes.h"
#include "DwarfEmitter/LocationLists.h"

namespace salvor {

/// Salvor's additions to one compile unit.
class UnitWriter : public Unit {
public:
  UnitWriter(llvm::AsmPrinter &Printer, const llvm::DICompileUnit &Node,
             llvm::BumpPtrAllocator &Allocator)
      : Unit(Printer, Node), Printer(Printer), Allocator(Allocator),
        Locations(Printer, *this) {}

  /// \p Expression as the value of an attribute.
  llvm::DIEValue attribute(llvm::dwarf::Attribute Attribute,
                           DwarfExpression Expression);

  /// A location list for \p Entry, in the function that is being printed.
  llvm::DIEValue list(llvm::DIE &Entry,
                      std::vector<LocationLists::Range> Ranges);

  /// Whether an expression can name an entry by its offset in the section.
  bool hasImplicitPointers() const;

  /// A declaration by which a debugger finds the symbol of \p Callee.
  llvm::DIE &getDeclaration(const llvm::GlobalValue &Callee);

  /// A declaration for which gdb and lldb each look up their own symbol. The
  /// names must outlive this writer.
  llvm::DIE &getDeclaration(llvm::StringRef GdbSymbol,
                            llvm::StringRef LldbSymbol);

  /// An object without a name or a value, for implicit pointers to refer to.
  llvm::DIE &lostObject();

  /// A new object of \p Size bytes without a name, whose location is to be set.
  llvm::DIE &addTemporary(uint64_t Size);

  /// Marks the named \p Entry as a declaration, which .debug_names need not
  /// list.
  void omitFromNameIndex(llvm::DIE &Entry);

  void appendToProducer(llvm::StringRef Suffix);

  /// Writes the lists out. The offsets of all entries must be final.
  void finish();

private:
  struct Shared {
    llvm::DIE *Entry = nullptr;
    /// Defined by finish() as the bytes that name the entry.
    llvm::MCSymbol *Operand = nullptr;
  };

  const llvm::MCExpr *valueOf(const DwarfExpression::Fixup &F);
  const Shared &share(SharedEntry Which);
  void removeRelocations(DwarfExpression &Expression);
  void emitExpression(const DwarfExpression &Expression);

  llvm::AsmPrinter &Printer;
  llvm::BumpPtrAllocator &Allocator;
  Shared Entries[NumSharedEntries];
  LocationLists Locations;
  std::optional<DeferredAttributes> Unhashed;
  llvm::DenseMap<std::pair<llvm::StringRef, llvm::StringRef>, llvm::DIE *>
      Declarations;
  llvm::DIE *LostObject = nullptr;
  llvm::DenseMap<uint64_t, llvm::DIE *> TemporaryTypes;
};

} // namespace salvor

#endif // SALVOR_LIB_DWARFEMITTER_UNITWRITER_H
