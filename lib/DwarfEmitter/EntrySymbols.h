//===- EntrySymbols.h - Symbols of functions that gdb can trust -*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_DWARFEMITTER_ENTRYSYMBOLS_H
#define SALVOR_LIB_DWARFEMITTER_ENTRYSYMBOLS_H

#include "Analysis/TailCalls.h"
#include "llvm/CodeGen/AsmPrinter.h"

namespace salvor {

/// An entry symbol is a local symbol at the entry of a function whose tail
/// calls Salvor has described. Its name depends only on the linkage name.
class EntrySymbols {
public:
  /// Whether Salvor writes the call sites of a function of the module.
  using FunctionPredicate = std::function<bool(const llvm::Function &)>;

  EntrySymbols(llvm::AsmPrinter &Printer, FunctionPredicate IsDescribed)
      : Printer(Printer), IsDescribed(std::move(IsDescribed)) {}

  /// The entry symbol of \p Global, which the module need not define.
  llvm::MCSymbol *getSymbol(const llvm::GlobalValue &Global) const;

  /// Defines the entry symbols of \p F, which has just been printed, and of its
  /// aliases.
  void defineSymbols(const llvm::Function &F);

  /// Whether a tail call from \p Caller to \p Callee must name the entry
  /// symbol.
  bool isRequired(const llvm::Function &Caller, const llvm::GlobalValue &Callee,
                  TailCallGraph &TailCalls) const;

private:
  llvm::AsmPrinter &Printer;
  FunctionPredicate IsDescribed;
};

} // namespace salvor

#endif // SALVOR_LIB_DWARFEMITTER_ENTRYSYMBOLS_H
