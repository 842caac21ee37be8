//===- StockBreakpoints.cpp - The stops of LLVM's own line table ----------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// With Key Instructions, LLVM stops at calls and at each block's last best
// instruction of a source atom, in both cases moved up to where the run of
// their line begins. Without, it stops wherever the line changes.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/LineTable/BreakpointLocations.h"

using namespace llvm;

namespace salvor {

/// The stop that an instruction would give, were it a key instruction.
static std::vector<unsigned> findRunStarts(const Code &Function) {
  ArrayRef<const MachineInstr *> All = Function.instructions();
  std::vector<unsigned> Starts(All.size(), None);
  for (const Graph::Block &B : Function.blocks()) {
    unsigned Start = None;
    uint64_t Atom = 0;
    for (unsigned Index : seq(B.Begin, B.End)) {
      const DILocation *At = All[Index]->getDebugLoc();
      if (!At || !At->getLine())
        continue;
      uint64_t Own =
          At->getAtomRank() && !All[Index]->isCall() ? At->getAtomGroup() : 0;
      if (Start == None ||
          All[Start]->getDebugLoc().getLine() != At->getLine() ||
          (Own && Atom && Own != Atom)) {
        Start = Index;
        Atom = 0;
      }
      Starts[Index] = Start;
      Atom = Own ? Own : Atom;
      if (All[Index]->isCall())
        Start = None;
    }
  }
  return Starts;
}

BitVector findStockStops(const Code &Function) {
  ArrayRef<const MachineInstr *> All = Function.instructions();
  std::vector<unsigned> Starts = findRunStarts(Function);
  auto AtomOf = [](const DILocation &At) {
    return std::pair(At.getInlinedAt(), At.getAtomGroup());
  };
  DenseMap<std::pair<const DILocation *, uint64_t>, unsigned> BestRank;
  for (auto [MI, Start] : zip(All, Starts))
    if (const DILocation *At = MI->getDebugLoc();
        Start != None && At->getAtomRank()) {
      unsigned &Best = BestRank.try_emplace(AtomOf(*At), None).first->second;
      Best = std::min<unsigned>(Best, At->getAtomRank());
    }

  BitVector Stops(All.size());
  unsigned Line = 0;
  for (auto [Index, MI] : enumerate(All)) {
    const DILocation *At = MI->getDebugLoc();
    if (Starts[Index] == None || MI->getFlag(MachineInstr::FrameSetup))
      continue;
    // The first line ends the prologue.
    bool UsesAtoms =
        At->getScope()->getSubprogram()->getKeyInstructionsEnabled();
    if (!Line || (!UsesAtoms && Line != At->getLine()))
      Stops.set(Index);
    Line = At->getLine();
    if (UsesAtoms &&
        (MI->isCall() || (At->getAtomGroup() && At->getAtomRank() &&
                          At->getAtomRank() == BestRank[AtomOf(*At)])))
      Stops.set(Starts[Index]);
  }
  return Stops;
}

} // namespace salvor
