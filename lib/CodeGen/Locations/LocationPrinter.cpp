//===- LocationPrinter.cpp - Machine values as text -----------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Locations/LocationPrinter.h"
#include "Analysis/PrintOptions.h"

using namespace llvm;

namespace salvor {

constexpr std::array<const char *, ProvenanceCount> ProvenanceNames{
    "derived", "stack-slot", "tracking-record", "llvm-record"};

void printMachineValues(raw_ostream &OS, const MachineValueTable &Machine) {
  const Code &Function = Machine.code();
  const MachineLocations &All = Machine.places();
  OS << "machine values of " << Function.function().getName() << '\n';
  for (auto [Index, MI] : enumerate(Function.instructions())) {
    OS << "  " << Index << ": ";
    MI->print(OS, /*IsStandalone=*/true, /*SkipOpers=*/false,
              /*SkipDebugLoc=*/true, /*AddNewLine=*/false);
    OS << '\n';
    for (MachineLocation P : seq(All.size())) {
      Term After = Machine.contentAfter(P, Index);
      if ((P >= All.numRegisters() && P < All.firstSlot()) || !After ||
          After == Machine.contentAt(P, Function.pointAt(before(Index))))
        continue;
      if (Term Name = All.read(P, All.widthOf(P)))
        OS << "      " << *Name << " = " << *After << '\n';
    }
  }
}

LocationPrinter::LocationPrinter(const Code &Function)
    : Function(Function), PrintsRanges(isPrintEnabled("locations")) {
  if (PrintsRanges)
    errs() << "locations of " << Function.function().getName() << '\n';
}

void LocationPrinter::addRange(const DILocalVariable &Variable, Interval During,
                               ArrayRef<Piece> Pieces, Provenance Origin) {
  unsigned First = (During.Begin + 1) / 2;
  unsigned End = (During.End + 1) / 2;
  InstructionCounts[std::to_underlying(Origin)] += End - First;
  if (!PrintsRanges)
    return;
  errs() << "  " << Variable.getName() << " [" << First << ", " << End << "): ";
  interleaveComma(Pieces, errs(), [](const Piece &P) {
    if (!P.Value)
      errs() << "unknown";
    else if (isImplicitPointer(P.Value))
      errs() << "implicit pointer";
    else
      errs() << *P.Value;
  });
  errs() << " (" << ProvenanceNames[std::to_underlying(Origin)] << ")\n";
}

void LocationPrinter::finish() const {
  if (!isPrintEnabled("provenance"))
    return;
  errs() << "provenance of " << Function.function().getName() << ':';
  for (auto [Name, Count] : zip(ProvenanceNames, InstructionCounts))
    errs() << ' ' << Name << '=' << Count;
  errs() << '\n';
}

} // namespace salvor
