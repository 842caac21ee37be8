//===- MemoryObjects.cpp - Objects and their homes ------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Equivalence/MemoryObjects.h"

using namespace llvm;

namespace salvor {

constexpr unsigned MaxSlices = 96;
/// Through how many copies an object is cut like the one that it copies.
constexpr unsigned MaxCopyDepth = 3;
constexpr int64_t MaxCopyWidth = 256;

BitRange getExtent(const DILocalVariable &Variable) {
  uint64_t Size = Variable.getSizeInBits().value_or(0);
  return {0, Size && isUInt<30>(Size) ? int64_t(Size) : BitRange::Far};
}

MutableArrayRef<MemorySlice> MemoryObject::getSlices(BitRange Bits) {
  MutableArrayRef<MemorySlice> All(Slices);
  auto *First = partition_point(
      All, [&](const MemorySlice &S) { return S.Bits.End <= Bits.Begin; });
  auto *Last = partition_point(
      All, [&](const MemorySlice &S) { return S.Bits.Begin < Bits.End; });
  return {First, std::max(First, Last)};
}

MemoryObjects::MemoryObjects(TrackedModule &Sources,
                             const OptimizedFunction &Code,
                             ModuleModel::Entry &Root, unsigned PointerWidth)
    : Code(Code), SourceTerms(Sources.terms()), Composed(Sources, Code, Root),
      OwnerCounts(Code.getMemory().Homes.size()), Reachable(findReachability()),
      Pointers(Composed, PointerWidth,
               [&](unsigned Event, unsigned Object) {
                 return getExposure(Event, Object);
               }),
      Variables(Composed.Objects.size()) {
  for (const StackHome &Home : Code.getMemory().Homes)
    ++SlotUsers[Home.Base];
  for (unsigned Index : seq<unsigned>(Composed.Instances.size())) {
    for (const MemoryVariable &V : Composed.getModel(Index).MemoryVariables) {
      PointsToSet Address = Pointers.getTargets({Index, V.Address});
      if (const PointsToSet::Target *To = Address.getExactTarget())
        Variables[To->Object].push_back(
            {Index, V.Node, getExtent(*V.Node) + (8 * *To->Offset)});
    }
  }
}

/// The tracking record of the address is lost when SROA splits the alloca. The
/// records of a variable then name the parts.
SmallVector<HomeRange, 1>
MemoryObjects::findHomes(unsigned Object, const DILocation *InlinedAt) const {
  auto [Instance, Declaration] = Composed.Objects[Object];
  const FunctionModel &Model = Composed.getModel(Instance);
  const auto &Ranges = Code.getMemory().HomeRanges;
  if (auto It = Ranges.find(
          {Model.getSymbol(Declaration->Address).Marker, InlinedAt});
      It != Ranges.end())
    return It->second;
  for (const MemoryVariable &V : Model.MemoryVariables)
    if (V.Address == Declaration->Address)
      return Ranges.lookup({V.Node, InlinedAt});
  return {};
}

std::vector<MemoryObjects::Reachability> MemoryObjects::findReachability() {
  const std::deque<StackHome> &Homes = Code.getMemory().Homes;
  std::vector<Reachability> Result(Composed.Objects.size());
  for (auto [Index, Object] : enumerate(Composed.Objects)) {
    Reachability &Own = Result[Index];
    Own.IsPartlyHomeless = Composed.getCopies(Object.Instance).empty();
    for (const DILocation *InlinedAt : Composed.getCopies(Object.Instance)) {
      SmallVector<HomeRange, 1> Ranges = findHomes(Index, InlinedAt);
      Own.IsPartlyHomeless |= Ranges.empty();
      for (const HomeRange &Range : Ranges) {
        if (is_contained(Own.Homes, Range.Home))
          continue;
        Own.Homes.push_back(Range.Home);
        Own.IsCaptured |= Homes[Range.Home].IsCaptured;
        // The calls of a macro cannot be told apart.
        OwnerCounts[Range.Home] +=
            Composed.getInstances(InlinedAt)[0] == Object.Instance;
      }
    }
  }
  // An alloca whose records are lost may be the home of any object.
  if (any_of(seq(Homes.size()), [&](size_t Index) {
        return !OwnerCounts[Index] && Homes[Index].IsCaptured;
      }))
    for (Reachability &Own : Result)
      Own.IsCaptured |= Own.IsPartlyHomeless;
  return Result;
}

PointsToAnalysis::Exposure MemoryObjects::getExposure(unsigned Event,
                                                      unsigned Object) const {
  using enum PointsToAnalysis::Exposure;
  const Reachability &Own = Reachable[Object];
  ArrayRef<unsigned> Calls = Composed.getCallsOfEvent(Event);
  if (Calls.empty() || Own.IsCaptured)
    return Captured;
  const OptimizedMemory &Memory = Code.getMemory();
  for (unsigned Index : Calls) {
    const OptimizedCall &Call = Memory.Calls[Index];
    if (Own.IsPartlyHomeless && Call.WritesHome)
      return Accessed;
    for (unsigned Home : Own.Homes)
      if (Memory.Homes[Home].findEffect(Call.At))
        return Accessed;
  }
  return None;
}

bool MemoryObjects::readsCapturedHome(const OptimizedCall &Call,
                                      const HomeRange &Range) const {
  const StackHome &Home = getHome(Range);
  const HomeEffect *Passed = Home.findEffect(Call.At);
  return Call.ReadsCaptured && !hasSeveralOwners(Range) &&
         (!Passed || Passed->Defined.empty()) &&
         any_of(Home.Captures,
                [&](Point At) { return Code.flow().dominates(At, Call.At); });
}

const PointsToAnalysis::Use *MemoryObjects::findUse(const MemoryObject &Object,
                                                    unsigned Event) const {
  const auto &Uses = Pointers.getUses(Object.Index).Uses;
  const auto *It =
      std::ranges::lower_bound(Uses, Event, {}, &PointsToAnalysis::Use::Event);
  return It != Uses.end() && It->Event == Event ? It : nullptr;
}

static void addCuts(BitRange Bits, SmallVectorImpl<int64_t> &Cuts) {
  if (Bits.isExact() && !Bits.empty())
    Cuts.append({Bits.Begin, Bits.End});
}

void MemoryObjects::addSourceCuts(unsigned Object, unsigned Depth,
                                  SmallVectorImpl<int64_t> &Cuts) {
  for (const PointsToAnalysis::Use &Use : Pointers.getUses(Object).Uses) {
    const ComposedModel::Event &E = Composed.Events[Use.Event];
    if (!E.isWrite() || Cuts.size() > 16 * MaxSlices)
      continue;
    addCuts(Use.Bits, Cuts);
    if (E.What != MemoryAccess::Copy || !Use.IsStrong || Depth >= MaxCopyDepth)
      continue;
    PointsToSet Address = Pointers.getTargets(E.Operand);
    const PointsToSet::Target *From = Address.getExactTarget();
    if (!From) {
      // Other memory is read word by word.
      for (int64_t Cut = Use.Bits.Begin;
           Use.Bits.size() <= MaxCopyWidth && Cut < Use.Bits.End; Cut += 64)
        Cuts.push_back(Cut);
      continue;
    }
    SmallVector<int64_t, 8> Copied;
    addSourceCuts(From->Object, Depth + 1, Copied);
    for (int64_t Cut : Copied)
      if (Cut += Use.Bits.Begin - (8 * *From->Offset);
          Use.Bits.contains({Cut, Cut}))
        Cuts.push_back(Cut);
  }
}

void MemoryObjects::cutIntoSlices(MemoryObject &Object) {
  uint64_t Size = Composed.Objects[Object.Index].Declaration->Size;
  BitRange Whole{0,
                 Size && isUInt<40>(Size) ? 8 * int64_t(Size) : BitRange::Far};
  SmallVector<int64_t, 16> Cuts{Whole.Begin, Whole.End};
  // Each kind of cut is made only if the slices stay few.
  auto AddKind = [&](auto Add) {
    SmallVector<int64_t, 16> More = Cuts;
    Add(More);
    erase_if(More, [&](int64_t Cut) {
      return Cut % 8 || !Whole.contains({Cut, Cut});
    });
    sort(More);
    More.erase(unique(More), More.end());
    if (More.size() <= MaxSlices + 1)
      Cuts = std::move(More);
  };
  AddKind([&](SmallVectorImpl<int64_t> &Out) {
    for (const Variable &V : Variables[Object.Index])
      addCuts(V.Bits, Out);
    for (const HomeRange &Range : Object.Homes)
      addCuts(Range.Extent, Out);
  });
  AddKind([&](auto &Out) { addSourceCuts(Object.Index, 0, Out); });
  AddKind([&](SmallVectorImpl<int64_t> &Out) {
    for (const HomeRange &Range : Object.Homes)
      for (const HomeEffect &Effect : getHome(Range).Effects)
        addCuts(Effect.Defined + Range.Shift, Out);
    const auto &Records = Code.getMemory().Records;
    for (const Variable &V : Variables[Object.Index])
      for (const DILocation *InlinedAt : Composed.getCopies(V.Instance))
        if (auto It = Records.find({V.Node, InlinedAt}); It != Records.end())
          for (const RecordedSegment &Segment : It->second)
            addCuts(Segment.Bits + V.Bits.Begin, Out);
  });
  for (auto [Begin, End] : zip(Cuts, drop_begin(Cuts))) {
    MemorySlice &Slice =
        Object.Slices.emplace_back(&Object, BitRange{Begin, End});
    auto Holders = make_filter_range(Object.Homes, [&](const HomeRange &Range) {
      return Range.Extent.contains(Slice.Bits);
    });
    if (hasSingleElement(Holders))
      Slice.Home = &*Holders.begin();
  }
}

MemoryObject &MemoryObjects::getObject(unsigned Index, Copy InlinedAt) {
  std::unique_ptr<MemoryObject> &Entry =
      Objects[{Index, InlinedAt.value_or(nullptr), InlinedAt.has_value()}];
  if (Entry)
    return *Entry;
  const ComposedModel::Instance &Owner =
      Composed.Instances[Composed.Objects[Index].Instance];
  // The call itself copies an argument that is passed by value.
  Entry = std::make_unique<MemoryObject>(Index, std::max(Owner.Begin, 1U) - 1,
                                         Owner.End);
  if (InlinedAt)
    Entry->Homes = findHomes(Index, *InlinedAt);
  cutIntoSlices(*Entry);
  return *Entry;
}

/// For each block that control may come to from one of \p Pending, the first
/// step at which it does. The search ends where \p Object does.
static DenseMap<unsigned, unsigned>
findReachableSteps(const Graph &Flow, SmallVector<Point, 4> Pending,
                   const MemoryObject &Object) {
  DenseMap<unsigned, unsigned> FirstSteps;
  while (!Pending.empty()) {
    Point At = Pending.pop_back_val();
    auto [It, IsNew] = FirstSteps.try_emplace(At.Block, At.Next);
    It->second = std::min(It->second, At.Next);
    if (IsNew)
      for (unsigned To : Flow.block(At.Block).Successors)
        if (unsigned Begin = Flow.block(To).Begin;
            Object.Begin < Begin && Begin < Object.End)
          Pending.push_back({To, Begin});
  }
  return FirstSteps;
}

ArrayRef<unsigned> MemoryObjects::getClobbers(MemoryObject &Object) {
  if (Object.Clobbers)
    return *Object.Clobbers;
  std::vector<unsigned> &Found = Object.Clobbers.emplace();
  const Graph &Flow = Composed.Flow;
  SmallVector<Point, 4> Escapes;
  for (unsigned Event : Pointers.getUses(Object.Index).Escapes)
    Escapes.push_back(Flow.pointOf(Composed.Events[Event].Step));
  if (Escapes.empty())
    return Found;
  DenseMap<unsigned, unsigned> FirstSteps =
      findReachableSteps(Flow, std::move(Escapes), Object);
  for (unsigned Index = *Composed.getEventsAt(Object.Begin).begin();
       Index < Composed.Events.size() &&
       Composed.Events[Index].Step < Object.End;
       ++Index) {
    const ComposedModel::Event &E = Composed.Events[Index];
    ArrayRef<unsigned> Calls = Composed.getCallsOfEvent(Index);
    bool MayWrite =
        !E.Call ? binary_search(Pointers.getUnknownWrites(), Index)
                : Calls.empty() ||
                      (Reachable[Object.Index].IsCaptured &&
                       any_of(Calls, [&](unsigned Call) {
                         return Code.getMemory().Calls[Call].WritesCaptured;
                       }));
    if (MayWrite &&
        FirstSteps.lookup_or(Flow.pointOf(E.Step).Block, None) <= E.Step)
      Found.push_back(Index);
  }
  return Found;
}

Definition
MemoryObjects::makeDefinition(const MemorySlice &Slice,
                              const PointsToAnalysis::Use &Use) const {
  const ComposedModel::Event &E = Composed.Events[Use.Event];
  Definition Result{Definition::Effect,
                    Composed.Flow.pointOf(E.Step),
                    {Use.Event},
                    Use.IsStrong && Use.Bits.contains(Slice.Bits)};
  if (Result.IsStrong) {
    Result.Offset = Slice.Bits.Begin - Use.Bits.Begin;
    Result.Width = Slice.Bits.size();
  }
  if ((!E.Call && E.What == MemoryAccess::LifetimeStart) ||
      (Result.IsStrong && E.What == MemoryAccess::Store &&
       Composed.getModel(E.Instance).isUndefined(E.Operand.Value)))
    Result.What = Definition::Undefined;
  return Result;
}

std::unique_ptr<DefinitionChain>
MemoryObjects::makeChain(const MemorySlice &Slice, bool IsSource,
                         SmallVectorImpl<Definition> &Effects) {
  const MemoryObject &Object = *Slice.Object;
  auto [Instance, Declaration] = Composed.Objects[Object.Index];
  const FunctionModel &Model = Composed.getModel(Instance);
  bool IsArgument =
      Model.getSymbol(Declaration->Address).What == SourceSymbol::Argument;
  if (IsSource) {
    erase_if(Effects, [&](const Definition &D) {
      return D.At.Next < Object.Begin || D.At.Next >= Object.End;
    });
    // Each call of an inlined function has a new object.
    if (Instance)
      Effects.insert(Effects.begin(), {Definition::Undefined,
                                       Composed.Flow.pointOf(Object.Begin)});
  }
  std::ranges::stable_sort(Effects, {},
                           [](const Definition &D) { return D.At.Next; });
  DefinitionCount += Effects.size();
  bool IsParameter = IsArgument && !Instance &&
                     any_of(Variables[Object.Index], [](const Variable &V) {
                       return !V.Instance && V.Node->isParameter();
                     });
  return std::make_unique<DefinitionChain>(
      IsSource ? Composed.Flow : Code.flow(), Names,
      IsParameter ? Definition::Entry : Definition::Undefined, Effects);
}

/// When setjmp returns again, the slice has whatever was written since.
void MemoryObjects::addSecondReturns(
    const MemorySlice &Slice, SmallVectorImpl<Definition> &Effects) const {
  for (unsigned Event : Composed.SecondReturns) {
    Definition Return = makeDefinition(Slice, {Event});
    DenseMap<unsigned, unsigned> FirstSteps =
        findReachableSteps(Composed.Flow, {Return.At}, *Slice.Object);
    if (any_of(Effects, [&](const Definition &D) {
          return FirstSteps.lookup_or(D.At.Block, None) < D.At.Next;
        }))
      Effects.push_back(Return);
  }
}

const DefinitionChain &MemoryObjects::getValueChain(MemorySlice &Slice) {
  if (Slice.Values)
    return *Slice.Values;
  SmallVector<Definition, 8> Effects;
  for (const auto &Use : Pointers.getUses(Slice.Object->Index).Uses) {
    if (!Use.Bits.overlaps(Slice.Bits))
      continue;
    // A call that remains writes the slice only if it can reach its home.
    ArrayRef<unsigned> Calls = Composed.getCallsOfEvent(Use.Event);
    if (!Calls.empty() && none_of(Calls, [&](unsigned Index) {
          const OptimizedCall &Call = Code.getMemory().Calls[Index];
          if (Reachable[Slice.Object->Index].IsCaptured || !Slice.Home)
            return Call.WritesCaptured;
          const HomeEffect *Effect = getHome(*Slice.Home).findEffect(Call.At);
          return Effect && !Effect->Bits.empty();
        }))
      continue;
    Effects.push_back(makeDefinition(Slice, Use));
  }
  for (unsigned Event : getClobbers(*Slice.Object)) {
    if (isUse(*Slice.Object, Event) &&
        (Composed.Events[Event].Call ||
         any_of(Effects,
                [&](const Definition &D) { return D.Events[0] == Event; })))
      continue;
    Effects.push_back(makeDefinition(Slice, {Event}));
    Effects.back().IsTransparent = true;
  }
  addSecondReturns(Slice, Effects);
  return *(Slice.Values = makeChain(Slice, /*IsSource=*/true, Effects));
}

InstanceTerm MemoryObjects::getStoredValue(const Definition &Version) const {
  if (Version.What != Definition::Effect || !Version.Width)
    return {};
  const ComposedModel::Event &E = Composed.Events[Version.Events[0]];
  if (E.What != MemoryAccess::Store)
    return {};
  return {E.Operand.Instance,
          SourceTerms.extract(E.Operand.Value, Version.Offset, Version.Width)};
}

std::optional<std::pair<unsigned, BitRange>>
MemoryObjects::getCopiedBits(const Definition &Version) {
  if (Version.What != Definition::Effect || !Version.Width ||
      Composed.Events[Version.Events[0]].What != MemoryAccess::Copy)
    return std::nullopt;
  PointsToSet Address =
      Pointers.getTargets(Composed.Events[Version.Events[0]].Operand);
  const PointsToSet::Target *From = Address.getExactTarget();
  if (!From)
    return std::nullopt;
  return std::pair(From->Object, BitRange{0, Version.Width} + Version.Offset +
                                     (8 * *From->Offset));
}

} // namespace salvor
