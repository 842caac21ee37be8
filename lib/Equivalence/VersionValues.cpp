//===- VersionValues.cpp - The values of memory versions ------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Analysis/GatingFunction.h"
#include "Equivalence/MemoryResolver.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace salvor {

constexpr unsigned MaxDepth = 24;
/// A wider value is shown only if it is in its home or is a constant.
constexpr int64_t MaxComputedWidth = 512;

/// The value that a record proposes, if it is of \p Version, the current one.
ResolvedValue MemoryResolver::resolveRecord(MemorySlice &Slice,
                                            const Definition &Version) {
  const auto &Records = Code.getMemory().Records;
  for (const auto &V : Objects.getVariables(Slice.Object->Index)) {
    const Frame *Owner = getActiveFrame(V.Instance);
    auto It = Owner && Where ? Records.find({V.Node, Owner->InlinedAt})
                             : Records.end();
    if (It == Records.end())
      continue;
    BitRange Bits = Slice.Bits + -V.Bits.Begin;
    // The records of the parameters are in the entry block.
    Point At = *Where == Point{0, 0} && Version.What == Definition::Entry
                   ? *Code.pointOf(Code.entry())
                   : *Where;
    for (const RecordedSegment &Segment : It->second) {
      Term Value =
          Segment.Bits.contains(Bits) ? Segment.Values.valueAt(At) : nullptr;
      if (Value &&
          isSameVersion(Version,
                        Objects.getRecordChain(Slice, Segment).getVersionAt(At),
                        Ranges[0].At, /*IsRecord=*/true)) {
        ResolvedValue Result =
            Symbols.bindOptimized(Objects.SourceTerms.extract(
                Value, Bits.Begin - Segment.Bits.Begin, Bits.size()));
        Result.Origin = Provenance::LLVMRecord;
        return Result;
      }
    }
  }
  return {};
}

/// What \p Bits of \p Object held at \p At, which dominates the current point.
ResolvedValue MemoryResolver::resolveBits(MemoryObject &Object, BitRange Bits,
                                          Point At) {
  ResolvedValue Result;
  int64_t Done = Bits.Begin;
  for (MemorySlice &Slice : Object.getSlices(Bits)) {
    const Definition &Version = Objects.getValueChain(Slice).getVersionAt(At);
    BitRange Own = Slice.Bits & Bits;
    if (Own.Begin != Done || Objects.Pointers.isIncomplete() ||
        Objects.Pointers.getUses(Object.Index).IsVolatile)
      return {};
    ResolvedValue Value =
        resolveVersion(Slice, Version)
            .extract(Terms, Own.Begin - Slice.Bits.Begin, Own.size());
    if (!Value.Second && MayUseCurrentState && Own.size() <= PointerWidth &&
        Version.What != Definition::Undefined &&
        getCurrentVersion(Slice) == &Version && !isWrittenByCall(Slice) &&
        isCurrent(Slice))
      if (Term Address = getHomeAddress(Slice, Own.Begin))
        Value = Value.orElse(
            {Terms.load(Own.size(), Address), nullptr, Provenance::StackSlot});
    if (Done != Bits.Begin)
      Value = {Terms.concat(Value.First, Result.First), nullptr,
               std::max(Value.Origin, Result.Origin)};
    if (!Value.First)
      return {};
    Result = Value;
    Done = Own.End;
  }
  return Done == Bits.End ? Result : ResolvedValue();
}

ResolvedValue MemoryResolver::resolveCopy(const Definition &Version) {
  if (auto From = Objects.getCopiedBits(Version))
    return resolveBits(getObject(From->first), From->second, Version.At);
  const ComposedModel::Event &E = Composed.Events[Version.Events[0]];
  if (Version.Width > PointerWidth || !E.Operand.Value ||
      !Objects.Pointers.getTargets(E.Operand).Targets.empty())
    return {};
  return Symbols.resolveUnchangedMemory(
      *getFrame(E.Instance),
      Composed.getModel(E.Instance).Flow.pointOf(E.OwnStep),
      Objects.SourceTerms.add(E.Operand.Value, Version.Offset / 8),
      Version.Width);
}

/// The constant that each iteration adds to the slice, if \p Next is a store of
/// \p Phi plus one.
Term MemoryResolver::findStep(MemorySlice &Slice, const Definition &Phi,
                              const Definition &Next) {
  auto [Instance, Stored] = Objects.getStoredValue(Next);
  if (!Stored)
    return nullptr;
  Sum Whole(Stored);
  if (Whole.Addends.size() != 1 || Whole.Addends[0].Factor != 1 ||
      !Whole.Addends[0].Atom->is(Op::Anchor))
    return nullptr;
  const SourceSymbol &Load =
      Composed.getModel(Instance).getSymbol(Whole.Addends[0].Atom);
  if (Load.What != SourceSymbol::Load)
    return nullptr;
  PointsToSet Address = Objects.Pointers.getTargets({Instance, Load.Address});
  const PointsToSet::Target *From = Address.getExactTarget();
  Point At =
      Composed.Flow.pointOf(Composed.getComposedStep(Instance, Load.At.Next));
  return From && From->Object == Slice.Object->Index &&
                 8 * *From->Offset == Slice.Bits.Begin &&
                 &Phi.Chain->getVersionAt(At) == &Phi
             ? Terms.constant(Stored->width(), Whole.Offset)
             : nullptr;
}

/// A counter in memory follows from the number of the iteration.
ResolvedValue MemoryResolver::resolveLoopPhi(MemorySlice &Slice,
                                             const Definition &Phi) {
  unsigned Header = Phi.At.Block;
  ArrayRef<unsigned> From = Composed.Flow.block(Header).Predecessors;
  unsigned Instance = Composed.FirstInstances[Header];
  Frame *Owner = getActiveFrame(Instance);
  if (From.size() != 2 || !Composed.Flow.isBackEdge(From[1], Header) ||
      !Owner || Owner->Now.Block == None)
    return {};
  Term Step = findStep(Slice, Phi, Phi.Chain->getVersionOnExit(From[1]));
  if (!Step)
    return {};
  ResolvedValue Start =
      resolveVersion(Slice, Phi.Chain->getVersionOnExit(From[0]));
  unsigned OwnHeader =
      Composed.getModel(Instance)
          .Flow.pointOf(Composed.getOwnStep(Instance, Phi.At.Next))
          .Block;
  ResolvedValue Iteration =
      Symbols.bindIteration(*Owner, OwnHeader, Step->width());
  return {Start.First && Iteration.First
              ? AddRecurrence{Start.First, Step}.at(Terms, Iteration.First)
              : nullptr,
          nullptr, std::max(Start.Origin, Iteration.Origin)};
}

ResolvedValue MemoryResolver::resolvePhi(MemorySlice &Slice,
                                         const Definition &Phi) {
  if (Composed.Flow.isHeader(Phi.At.Block))
    return resolveLoopPhi(Slice, Phi);
  Provenance Origin = Provenance::Derived;
  auto Use = [&](ResolvedValue Value) {
    Origin = std::max(Origin, Value.Origin);
    return Value.First;
  };
  auto Width = static_cast<unsigned>(Slice.Bits.size());
  Term Undefined = unavailable(Terms, Width, 0);
  auto GetIncomingValue = [&](unsigned From) {
    const Definition &Version = Phi.Chain->getVersionOnExit(From);
    Term Value = Use(resolveVersion(Slice, Version));
    return Value ? Value
           : Version.What == Definition::Undefined
               ? Undefined
               : unavailable(Terms, Width, 1 + From);
  };
  auto GetCondition = [&](unsigned Block, unsigned Successor) -> Term {
    auto [Instance, Branch] = Composed.Branches.lookup(Block);
    if (!Branch || Successor >= Branch->Cases.size())
      return nullptr;
    return Use(resolveTerm(
        {Instance, Objects.SourceTerms.binary(Op::Eq, Branch->Condition,
                                              Branch->Cases[Successor])}));
  };
  Term Gate = buildGatingFunction(
      Terms, Composed.Flow, Phi.At.Block,
      {GetIncomingValue, GetCondition, [&](Term T) { return T == Undefined; }});
  return {Gate && !isUnavailable(Gate) ? Gate : nullptr, nullptr, Origin};
}

ResolvedValue MemoryResolver::resolveVersion(MemorySlice &Slice,
                                             const Definition &Version) {
  std::pair<const Definition *, unsigned> Key(&Version, MayUseCurrentState);
  if (Version.What == Definition::Undefined || Depth >= MaxDepth)
    return {};
  if (auto [It, IsNew] = Values.try_emplace(Key); !IsNew)
    return It->second;
  ++Work;
  SaveAndRestore Deeper(Depth, Depth + 1);
  ResolvedValue Result;
  if (InstanceTerm Stored = Objects.getStoredValue(Version); Stored.Value)
    Result = resolveTerm(Stored);
  else if (Version.What == Definition::Phi && Slice.Bits.size() <= PointerWidth)
    Result = resolvePhi(Slice, Version);
  else if (Version.Width &&
           Composed.Events[Version.Events[0]].What == MemoryAccess::Copy)
    Result = resolveCopy(Version);

  bool IsConstant = Result.First && Result.First->is(Op::Constant);
  if (!IsConstant && Slice.Bits.size() > MaxComputedWidth)
    Result = {};
  // A record may name a value that a pass has changed to suit its users, so a
  // stored term is believed before it.
  if (!IsConstant && MayUseCurrentState &&
      (!Result.First || !Objects.getStoredValue(Version).Value) &&
      getCurrentVersion(Slice) == &Version) {
    ResolvedValue Recorded = resolveRecord(Slice, Version);
    Result = Recorded.getFirst().orElse(Result).orElse(Recorded);
  }
  return Values[Key] = Result;
}

ResolvedValue MemoryResolver::resolveLoad(Frame &F, const SourceSymbol &Load) {
  unsigned Instance = getInstance(F);
  if (Instance == None || ActiveFrames.empty())
    return {};
  PointsToSet Address = Objects.Pointers.getTargets({Instance, Load.Address});
  const PointsToSet::Target *From = Address.getExactTarget();
  if (!From)
    return {};
  SaveAndRestore ForSymbol(MayUseCurrentState, false);
  return resolveBits(
      getObject(From->Object), BitRange{0, Load.Width} + (8 * *From->Offset),
      Composed.Flow.pointOf(Composed.getComposedStep(Instance, Load.At.Next)));
}

} // namespace salvor
