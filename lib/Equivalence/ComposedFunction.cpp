//===- ComposedFunction.cpp - The source of optimized IR ------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Equivalence/ComposedFunction.h"

using namespace llvm;

namespace salvor {

constexpr int64_t BaseSteps = 20000;
constexpr unsigned MaxCallDepth = 48;

bool isMerged(const DILocation &At) {
  // Without -gcolumn-info no location has a column.
  const auto *Block = dyn_cast<DILexicalBlock>(At.getScope());
  return !At.getLine() || (!At.getColumn() && (!Block || Block->getColumn()));
}

ComposedFunction::ComposedFunction(TrackedModule &Sources,
                                   const OptimizedFunction &Code,
                                   ModuleModel::Entry &Root)
    : Sources(Sources), Code(Code), Copies{{nullptr}}, StepBudget(BaseSteps) {
  SmallVector<const DILocation *, 32> Pending{nullptr};
  while (!Pending.empty()) {
    const DILocation *Caller = Pending.pop_back_val();
    for (auto [Callee, At] : Code.calleesOf(Caller)) {
      InlinedCalls[{Caller, At->getLine(), At->getColumn()}].emplace_back(
          Callee, At);
      if (isMerged(*At))
        MergedInlinedCalls[{Caller, Callee}].push_back(At);
      Pending.push_back(At);
      if (const ModuleModel::Entry *Known = Sources.getModel(Callee))
        StepBudget += 4 * Known->Model.Locations.size();
    }
  }
  const OptimizedMemory &Memory = Code.getMemory();
  for (auto [Index, Call] : enumerate(Memory.Calls)) {
    const DILocation *At = Call.Location;
    if (At)
      LocatedCalls[{At->getInlinedAt(), At->getLine(), At->getColumn()}]
          .push_back(Index);
    if (Call.Callee && (!At || isMerged(*At)))
      MergedCalls[Call.Callee].push_back(Index);
  }
  InstancesOfCopy[nullptr] = {0};
  compose(Root, [&](unsigned Index, const SourceCall &Call) {
    return selectCallee(Index, Call);
  });

  EventsOfCall.resize(Memory.Calls.size());
  CallsOfEvent.resize(Events.size());
  for (auto [Index, E] : enumerate(Events)) {
    if (E.Call)
      CallsOfEvent[Index] = findCalls(E.Instance, *E.Call);
    for (unsigned Call : CallsOfEvent[Index])
      EventsOfCall[Call].push_back(Index);
  }
  IndirectWrites.resize(Events.size());
  for (const DILocation *At : Memory.IndirectWrites)
    for (unsigned Index : findEvents(At))
      IndirectWrites.set(Index);
}

SmallVector<unsigned, 1>
ComposedFunction::findCalls(unsigned Index, const SourceCall &Call) const {
  const FunctionModel &Model = getModel(Index);
  SmallVector<unsigned, 1> Found;
  if (const DILocation *At = Model.Locations[Call.Step]) {
    for (const DILocation *Copy : Copies[Index]) {
      auto It = LocatedCalls.find({Copy, At->getLine(), At->getColumn()});
      if (It == LocatedCalls.end())
        continue;
      // The optimizer may call another function, such as puts for printf.
      for (unsigned Candidate : It->second) {
        const OptimizedCall &Own = Code.getMemory().Calls[Candidate];
        if (!isSameInSource(*Own.Location, *At))
          continue;
        SmallVector<unsigned, 1> Steps = Model.findCalls(*At, Own.Callee);
        if (Steps.empty() ? !Call.IsDefinedHere
                          : is_contained(Steps, Call.Step))
          Found.push_back(Candidate);
      }
    }
  }
  return Found.empty() ? MergedCalls.lookup(Call.Callee) : Found;
}

/// A callee is composed if it is inlined, or if the call has left no trace.
ModuleModel::Entry *ComposedFunction::selectCallee(unsigned Index,
                                                   const SourceCall &Call) {
  const FunctionModel &Model = getModel(Index);
  ModuleModel::Entry *Chosen = nullptr;
  SmallVector<const DILocation *, 1> Inlined;
  if (const DILocation *At = Model.Locations[Call.Step]) {
    for (const DILocation *Copy : Copies[Index]) {
      auto It = InlinedCalls.find({Copy, At->getLine(), At->getColumn()});
      if (It == InlinedCalls.end())
        continue;
      for (auto [Callee, InlinedAt] : It->second) {
        if (!is_contained(Model.findCalls(*InlinedAt, Callee), Call.Step))
          continue;
        ModuleModel::Entry *Known = Sources.getModel(Callee);
        if (!Known || (Chosen && Chosen != Known))
          return nullptr;
        Chosen = Known;
        Inlined.push_back(InlinedAt);
      }
    }
  }
  if (!Chosen && findCalls(Index, Call).empty())
    for (const DILocation *Copy : Copies[Index])
      append_range(Inlined, MergedInlinedCalls.lookup({Copy, Call.Callee}));
  // An indirect call may be inlined for some of its targets only.
  if ((!Chosen || !Call.Callee) && !findCalls(Index, Call).empty())
    return nullptr;
  if (!Chosen && Call.IsDefinedHere)
    Chosen = Sources.getModel(Call.Callee);
  if (!Chosen || !Chosen->Model.HasMemoryModel)
    return nullptr;
  unsigned Depth = 0;
  for (unsigned Outer = Index; Outer != None; Outer = Instances[Outer].Parent)
    if (++Depth > MaxCallDepth ||
        (Inlined.empty() && Instances[Outer].Function == Chosen))
      return nullptr;
  auto Size = static_cast<int64_t>(Chosen->Model.Locations.size());
  if (Size > StepBudget)
    return nullptr;
  StepBudget -= Size;
  for (const DILocation *InlinedAt : Inlined)
    InstancesOfCopy[InlinedAt].push_back(Copies.size());
  Copies.push_back(std::move(Inlined));
  return Chosen;
}

ArrayRef<unsigned>
ComposedFunction::getInstances(const DILocation *InlinedAt) const {
  auto It = InstancesOfCopy.find(InlinedAt);
  return It == InstancesOfCopy.end() ? ArrayRef<unsigned>() : It->second;
}

SmallVector<unsigned, 4>
ComposedFunction::findSteps(const DILocation *At) const {
  SmallVector<unsigned, 4> Steps;
  while (At && getInstances(At->getInlinedAt()).empty())
    At = At->getInlinedAt();
  if (At)
    for (unsigned Index : getInstances(At->getInlinedAt()))
      for (unsigned Step : getModel(Index).stepsAt(*At))
        Steps.push_back(getComposedStep(Index, Step));
  return Steps;
}

SmallVector<unsigned, 1>
ComposedFunction::findEvents(const DILocation *At) const {
  SmallVector<unsigned, 1> Found;
  for (unsigned Step : findSteps(At))
    append_range(Found, getEventsAt(Step));
  return Found;
}

} // namespace salvor
