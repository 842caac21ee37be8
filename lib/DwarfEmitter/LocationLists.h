//===- LocationLists.h - The location lists of one unit ---------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_DWARFEMITTER_LOCATIONLISTS_H
#define SALVOR_LIB_DWARFEMITTER_LOCATIONLISTS_H

#include "DwarfEmitter/LLVMInternals/Unit.h"

namespace salvor {

/// Collects location lists, and writes them in the format of their unit.
class LocationLists {
public:
  /// A label, or the byte before it.
  struct Address {
    const llvm::MCSymbol *Label;
    bool IsByteBefore;
  };

  struct Range {
    Address Begin, End;
    DwarfExpression Expression;
  };

  using ExpressionWriter = llvm::function_ref<void(const DwarfExpression &)>;

  LocationLists(llvm::AsmPrinter &Printer, Unit &Owner)
      : Printer(Printer), Owner(Owner) {}

  /// Adds a list of the function that is being printed, and returns it as the
  /// value of DW_AT_location.
  llvm::DIEValue add(std::vector<Range> Ranges,
                     llvm::BumpPtrAllocator &Allocator);

  /// Writes all lists, with \p Write for the bytes of expressions.
  void emit(ExpressionWriter Write) const;

private:
  struct List {
    llvm::MCSymbol *Label;
    const llvm::MCSymbol *Base;
    std::vector<Range> Ranges;
  };

  using AddressKey = llvm::PointerIntPair<const llvm::MCSymbol *, 1, bool>;

  llvm::MCSection *section() const;
  const llvm::MCExpr *distance(Address From, Address To) const;
  void enterInTable(Address A);
  void emitIndex(uint8_t Kind, Address A) const;
  void emitBase(Address Base) const;
  void emitBounds(Address Base, const Range &R) const;
  void emitList(const List &L, ExpressionWriter Write) const;

  llvm::AsmPrinter &Printer;
  Unit &Owner;
  std::vector<List> All;
  /// Where addresses are in .debug_addr.
  llvm::DenseMap<AddressKey, uint64_t> Indices;
};

} // namespace salvor

#endif // SALVOR_LIB_DWARFEMITTER_LOCATIONLISTS_H
