//===- Describe.cpp - From final machine code to its description ----------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Locations/Describe.h"
#include "Analysis/PrintOptions.h"
#include "CodeGen/LineTable/BreakpointLocations.h"
#include "CodeGen/Locations/CallSites.h"
#include "CodeGen/Locations/LocationListBuilder.h"
#include "CodeGen/Locations/LocationPrinter.h"
#include "DwarfEmitter/LLVMInternals/Unit.h"
#include "llvm/CodeGen/LexicalScopes.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;

namespace salvor {

/// The scope whose entry is the innermost one around \p Scope, named by one of
/// its variables or as null for the function's. A scope without variables has
/// no entry, unless it is an inlined call or declares something else.
static std::optional<const DILocalVariable *>
findEnclosingScope(const LexicalScope *Scope) {
  DINodeArray Declared =
      Scope->getScopeNode()->getSubprogram()->getRetainedNodes();
  for (; Scope->getParent(); Scope = Scope->getParent()) {
    bool HasEntry = isa<DISubprogram>(Scope->getScopeNode());
    for (const DINode *Node : Declared) {
      if (isa<DILabel>(Node) ||
          DISubprogram::getRetainedNodeScope(Node)
                  ->getNonLexicalBlockFileScope() != Scope->getScopeNode())
        continue;
      if (const auto *Variable = dyn_cast<DILocalVariable>(Node))
        return Variable;
      HasEntry = true;
    }
    if (HasEntry)
      return std::nullopt;
  }
  return nullptr;
}

/// The lines that stop at \p Instruction.
static SmallVector<unsigned, 2> linesAt(const FunctionDescription &Function,
                                        unsigned Instruction) {
  SmallVector<unsigned, 2> Lines;
  if (const DILocation *At = Function.Instructions[Instruction]->getDebugLoc();
      At && Function.StockStops[Instruction])
    Lines.push_back(At->getLine());
  for (auto It = partition_point(
           Function.Stops,
           [&](const AddedStop &S) { return S.Instruction < Instruction; });
       It != Function.Stops.end() && It->Instruction == Instruction; ++It)
    Lines.push_back(It->Line);
  return Lines;
}

/// Stops of different lines share a scope, which takes less room.
static void createBreakpointScopes(ArrayRef<unsigned> Stops,
                                   LexicalScopes &Scopes,
                                   FunctionDescription &Result) {
  if (Stops.empty())
    return;
  bool IsDiscardable =
      Result.Instructions[0]->getMF()->getFunction().hasComdat();
  DenseMap<VariableKey, unsigned> IndexOf;
  for (auto [Index, V] : enumerate(Result.Variables))
    IndexOf[{V.Variable, V.InlinedAt}] = Index;
  DenseMap<const LexicalScope *, std::optional<const DILocalVariable *>> Hosts;
  DenseMap<std::pair<VariableKey, unsigned>, unsigned> NextTier, Tiers;
  for (unsigned Stop : Stops) {
    const DILocation *At = Result.Instructions[Stop]->getDebugLoc();
    const LexicalScope *Scope = At ? Scopes.findLexicalScope(At) : nullptr;
    if (!Scope)
      continue;
    auto [Host, IsNew] = Hosts.try_emplace(Scope);
    if (IsNew)
      Host->second = findEnclosingScope(Scope);
    // In a copy that the linker discards, nested scopes all begin at zero, and
    // would no longer contain this one.
    if (!Host->second || (*Host->second && IsDiscardable))
      continue;
    VariableKey Around{*Host->second, At->getInlinedAt()};
    unsigned Tier = 0;
    SmallVector<unsigned, 2> Lines = linesAt(Result, Stop);
    for (unsigned Line : Lines)
      Tier = std::max(Tier, NextTier.lookup({Around, Line}));
    for (unsigned Line : Lines)
      NextTier[{Around, Line}] = Tier + 1;
    auto [Shared, IsFirst] =
        Tiers.try_emplace({Around, Tier}, Result.Copies.size());
    if (!IsFirst) {
      Result.Copies[Shared->second].Instructions.push_back(Stop);
      continue;
    }
    Result.Copies.push_back({{Stop}, std::nullopt});
    if (Around.first) {
      auto [It, IsAbsent] =
          IndexOf.try_emplace(Around, Result.Variables.size());
      if (IsAbsent)
        Result.Variables.push_back({Around.first, Around.second});
      Result.Copies.back().Beside = It->second;
    }
  }
}

FunctionDescription describeFunction(MachineFunction &MF,
                                     const Origins &Original,
                                     TrackedModule *Sources, Target &Processor,
                                     LexicalScopes &Scopes) {
  TimeTraceScope Trace("SalvorDescribe", MF.getName());
  ExpressionOptions Options = optionsFor(MF.getTarget());
  TermContext Terms;
  Code Function(MF);
  Options.MayBeReentered =
      any_of(Function.instructions(), [](const MachineInstr *MI) {
        return MI->isCall() && MI->isReturn() && !callsRoutine(*MI);
      });
  MachineValueTable Machine(Function, Processor, Terms);
  if (isPrintEnabled("machine"))
    printMachineValues(errs(), Machine);
  LocationSolver Finder(Machine);

  FunctionDescription Result;
  Result.Instructions = Function.instructions().vec();
  Scopes.scanFunction(MF);
  MachineValueMap Values(Machine, Original, Finder);
  SourceValues Meant;
  if (!Scopes.empty()) {
    Remarks Notes(Function);
    if (auto Marks =
            Sources ? Sources->takeOptimized(MF.getFunction()) : nullptr) {
      Meant = findSourceValues(Machine, Values, *Sources, *Marks, Notes);
      Result.FalseStops = findStockStops(Function).reset(Meant.StockStops);
    }
    Result.StockStops = std::move(Meant.StockStops);
    Result.Stops = std::move(Meant.Stops);
    describeVariables(Machine, Values, Meant, Sources, Finder, Scopes, Options,
                      Notes, Result);
    createBreakpointScopes(Meant.CopiedStops, Scopes, Result);
    Notes.emit();
  }
  if (MF.getFunction().getSubprogram()->areAllCallsDescribed())
    describeCalls(Machine, Finder, Meant.Dropped, Options, Result);
  return Result;
}

} // namespace salvor
