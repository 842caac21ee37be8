//===- Writer.h - Writing descriptions into LLVM's DWARF --------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_DWARFEMITTER_WRITER_H
#define SALVOR_LIB_DWARFEMITTER_WRITER_H

#include "DwarfEmitter/Description.h"
#include "DwarfEmitter/EntrySymbols.h"
#include "DwarfEmitter/StaticLocals.h"
#include "DwarfEmitter/UnitWriter.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/AsmPrinterHandler.h"

namespace salvor {

/// Replaces LLVM's locations and call sites by Salvor's.
class Writer final : public llvm::AsmPrinterHandler {
public:
  /// Makes a writer, which \p Printer owns until the end of the module.
  static Writer &attachTo(llvm::AsmPrinter &Printer,
                          EntrySymbols::FunctionPredicate IsDescribed);

  /// Has \p MF, which is printed next, described by \p Description instead of
  /// by its own records, which are removed.
  void take(llvm::MachineFunction &MF, FunctionDescription Description);

  /// Gives \p Variable, if \p Node has it, \p Location instead of LLVM's.
  void relocate(const llvm::DICompileUnit &Node,
                const llvm::DIGlobalVariable &Variable,
                const std::optional<DwarfExpression> &Location);

  void beginFunction(const llvm::MachineFunction *) override;
  void beginInstruction(const llvm::MachineInstr *MI) override;
  void endInstruction() override;
  void markFunctionEnd() override;
  void endFunction(const llvm::MachineFunction *MF) override;
  void endModule() override;

private:
  Writer(llvm::AsmPrinter &Printer, EntrySymbols::FunctionPredicate IsDescribed)
      : Printer(Printer), Symbols(Printer, std::move(IsDescribed)) {}

  UnitWriter &writerOf(const llvm::DICompileUnit &Node);
  void tagVariables(llvm::MachineFunction &MF) const;
  void request(Position P);
  LocationLists::Address addressOf(Position P) const;
  bool needsList(const VariableDescription &V) const;
  bool mayBeEmpty(Interval Range) const;
  llvm::DIEValue locationOf(UnitWriter &Out, llvm::DIE &Entry,
                            const VariableDescription &V);
  void writeFalseStop(const llvm::MachineInstr &MI);
  void writeStops();
  void writeBreakpointScope(UnitWriter &Out, llvm::DIE &Scope,
                            const BreakpointScope &Copy);
  void writeLocations(UnitWriter &Out, llvm::DIE &Scope);
  void writeCall(UnitWriter &Out, llvm::DIE &Subprogram,
                 const CallDescription &Call, TailCallGraph &TailCalls);
  void writeCallOrigin(UnitWriter &Out, llvm::DIE &Site,
                       const CallDescription &Call, TailCallGraph &TailCalls);

  llvm::AsmPrinter &Printer;
  EntrySymbols Symbols;
  llvm::BumpPtrAllocator Allocator;
  StaticLocals Statics{Printer, Allocator};
  /// By their first entry, since the units of a split module become one.
  llvm::MapVector<const llvm::DIE *, std::unique_ptr<UnitWriter>> Units;

  // The function that is being printed.
  std::optional<FunctionDescription> Function;
  /// For instruction I, the label before it at 2 * I and after it at 2 * I + 1.
  std::vector<llvm::MCSymbol *> Labels;
  unsigned Next = 0, NextStop = 0;
  /// Whether the last instruction was given to an added stop.
  bool WasLent = false;
  bool IsInInstruction = false;
};

} // namespace salvor

#endif // SALVOR_LIB_DWARFEMITTER_WRITER_H
