//===- EntrySymbols.cpp - Symbols of functions that gdb can trust ---------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// gdb uses an entry value only if no chain of tail calls leads back to the
// function. It ignores the tail calls in stock clang's DWARF 5, which have no
// DW_AT_call_return_pc, so it misses this cycle:
//
//   step.c, built with Salvor:     void step(int depth) { ...; forward(...); }
//   forward.c, built with clang:   void forward(int depth) { step(depth); }
//
// The call site in step() therefore names $salvor.HASH("forward") as its
// callee. Only Salvor defines that symbol. If the lookup fails, gdb treats the
// entry values of step() as unavailable.
//
//===----------------------------------------------------------------------===//

#include "DwarfEmitter/EntrySymbols.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace salvor {

/// llvm-objdump labels an address with the symbol that sorts last, and '$'
/// sorts before any identifier.
MCSymbol *EntrySymbols::getSymbol(const GlobalValue &Global) const {
  return Printer.OutContext.getOrCreateSymbol(
      "$salvor." +
      utohexstr(xxh3_64bits(Printer.getSymbol(&Global)->getName())));
}

/// Whether other files can call \p Global, and the linker either selects this
/// definition or discards its section. A local symbol cannot follow the dynamic
/// linker to an interposer, so an interposable function has none.
static bool needsEntrySymbol(const GlobalValue &Global) {
  return !Global.hasLocalLinkage() && Global.isDSOLocal() &&
         (Global.isStrongDefinitionForLinker() ||
          (Global.hasComdat() && !Global.isInterposable()));
}

void EntrySymbols::defineSymbols(const Function &F) {
  SmallVector<const GlobalValue *, 2> Names = {&F};
  for (const User *U : F.users())
    if (const auto *Alias = dyn_cast<GlobalAlias>(U))
      Names.push_back(Alias);
  for (const GlobalValue *Global : Names) {
    if (!needsEntrySymbol(*Global))
      continue;
    MCSymbol *Symbol = getSymbol(*Global);
    // addr2line takes an untyped symbol for a function unless it is hidden.
    Printer.OutStreamer->emitSymbolAttribute(Symbol, MCSA_Hidden);
    Printer.OutStreamer->emitAssignment(
        Symbol, MCSymbolRefExpr::create(Printer.getFunctionBegin(),
                                        Printer.OutContext));
  }
}

bool EntrySymbols::isRequired(const Function &Caller, const GlobalValue &Callee,
                              TailCallGraph &TailCalls) const {
  const auto *Target = dyn_cast_if_present<Function>(Callee.getAliaseeObject());
  bool IsResolvedInModule = Target && Callee.isStrongDefinitionForLinker() &&
                            Callee.isDSOLocal() && IsDescribed(*Target);
  return !IsResolvedInModule &&
         TailCalls.findCycle(Caller, dyn_cast<Function>(&Callee)) !=
             TailCallGraph::Cycle::Impossible;
}

} // namespace salvor
