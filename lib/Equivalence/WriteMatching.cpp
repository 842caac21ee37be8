//===- WriteMatching.cpp - Which writes are the source's ------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Equivalence/MemoryObjects.h"

using namespace llvm;

namespace salvor {

/// Pairs the writes to one slice in the source with those to its home.
class HomeChainBuilder {
public:
  HomeChainBuilder(MemoryObjects &All, MemorySlice &Slice)
      : All(All), Composed(All.Composed), Slice(Slice), Object(*Slice.Object),
        Range(*Slice.Home), IsShared(All.hasSeveralOwners(Range)) {}

  void run();

private:
  void addWrite(const HomeEffect &Effect);
  void addCall(const HomeEffect &Effect);
  void addSourceEffects();
  void addSourceCall(unsigned Event, bool IsTransparent);
  void adoptWrite(Definition &Write, const DILocation *Location,
                  ArrayRef<const Definition *> Unmatched, bool IsOnlyOrphan);
  bool isContradicted(const Definition &Write,
                      ArrayRef<const Definition *> Unmatched) const;
  bool adoptWrites();
  void addReadingCalls();

  MemoryObjects &All;
  const ComposedFunction &Composed;
  MemorySlice &Slice;
  MemoryObject &Object;
  const HomeRange &Range;
  bool IsShared;
  SmallVector<Definition, 8> Source, Optimized;
  /// The writes among Optimized, by index, with their locations.
  SmallVector<std::pair<unsigned, const DILocation *>, 8> Writes;
  /// For each event that Optimized has, the greatest loop depth of a copy.
  SmallDenseMap<unsigned, unsigned, 8> Depths;
  SmallDenseSet<unsigned, 8> SourceEvents;
};

void HomeChainBuilder::addWrite(const HomeEffect &Effect) {
  if (!(Effect.Bits + Range.Shift).overlaps(Slice.Bits))
    return;
  Definition Write{Definition::Effect, Effect.At,
                   Composed.findEvents(Effect.Location)};
  // The optimizer may know more of a pointer than the points-to analysis does.
  if (!IsShared && !Write.Events.empty() &&
      all_of(Write.Events, [&](unsigned Event) {
        return !Composed.Events[Event].Call && !All.isUse(Object, Event) &&
               binary_search(All.getClobbers(Object), Event);
      }))
    return;
  BitRange Defined = Effect.Defined + Range.Shift;
  Write.IsStrong = Defined.contains(Slice.Bits);
  if (Write.IsStrong)
    Write.Value = All.SourceTerms.extract(
        Effect.Value, Slice.Bits.Begin - Defined.Begin, Slice.Bits.size());
  // A constant store may have taken in the bits of a later one.
  if (Write.Value && Write.Value->is(Op::Constant))
    erase_if(Write.Events, [&](unsigned Event) {
      const PointsToAnalysis::Use *Use = All.findUse(Object, Event);
      Term Stored =
          Use ? All.getStoredValue(All.makeDefinition(Slice, *Use)).Value
              : nullptr;
      return Stored && Stored->is(Op::Constant) && Stored != Write.Value;
    });
  Writes.emplace_back(Optimized.size(), Effect.Location);
  Optimized.push_back(std::move(Write));
}

void HomeChainBuilder::addSourceCall(unsigned Event, bool IsTransparent) {
  if (!SourceEvents.insert(Event).second)
    return;
  Source.push_back(All.makeDefinition(Slice, {Event}));
  Source.back().IsTransparent = IsTransparent;
  Source.back().IsPreserved = true;
}

void HomeChainBuilder::addCall(const HomeEffect &Effect) {
  Definition Call{Definition::Effect, Effect.At,
                  to_vector<1>(Composed.getEventsOfCall(Effect.CallIndex))};
  // A masked store, for one, has the location of a store.
  if (Call.Events.empty())
    Call.Events = Composed.findEvents(Effect.Location);
  Call.IsStrong =
      Effect.Reads || (Effect.Defined + Range.Shift).contains(Slice.Bits);
  Call.IsTransparent = Effect.Bits.empty();
  if (Call.Events.empty() && (Call.IsTransparent || !IsShared))
    return;
  for (unsigned Event : Call.Events)
    if (Composed.Events[Event].Call &&
        (All.isUse(Object, Event) || (Call.IsTransparent && !IsShared)))
      addSourceCall(Event, Call.IsTransparent);
  if (!Call.IsTransparent || any_of(Call.Events, [&](unsigned Event) {
        return SourceEvents.contains(Event);
      }))
    Optimized.push_back(std::move(Call));
}

void HomeChainBuilder::addSourceEffects() {
  for (const Definition &D : Optimized)
    for (unsigned Event : D.Events)
      Depths[Event] =
          std::max(Depths[Event], getLoopDepth(All.Code.flow(), D.At.Block));
  for (const auto &Use : All.Pointers.getUses(Object.Index).Uses) {
    // Whatever is done through an unknown pointer is done to the home.
    bool IsIndirect = !Depths.contains(Use.Event) &&
                      (!Composed.getCallsOfEvent(Use.Event).empty() ||
                       (Composed.isIndirectWrite(Use.Event) &&
                        (!Use.IsStrong || All.getHome(Range).IsCaptured)));
    if (IsIndirect || !Use.Bits.overlaps(Slice.Bits) ||
        !SourceEvents.insert(Use.Event).second)
      continue;
    Definition &D = Source.emplace_back(All.makeDefinition(Slice, Use));
    auto Depth = Depths.find(Use.Event);
    D.IsPreserved = Depth != Depths.end() &&
                    Depth->second >= getLoopDepth(Composed.Flow, D.At.Block);
  }
}

/// Whether \p Write stores a constant, and \p Unmatched only other constants.
bool HomeChainBuilder::isContradicted(
    const Definition &Write, ArrayRef<const Definition *> Unmatched) const {
  return Write.Value && Write.Value->is(Op::Constant) &&
         all_of(Unmatched, [&](const Definition *D) {
           Term Stored = All.getStoredValue(*D).Value;
           return Stored && Stored->is(Op::Constant);
         });
}

/// Finds the events of a write whose location does not tell them.
void HomeChainBuilder::adoptWrite(Definition &Write, const DILocation *Location,
                                  ArrayRef<const Definition *> Unmatched,
                                  bool IsOnlyOrphan) {
  auto Select = [&](auto Predicate) {
    SmallVector<unsigned, 1> Events;
    for (const Definition *D : Unmatched)
      if (Predicate(*D))
        Events.push_back(D->Events[0]);
    return Events;
  };
  SmallVector<unsigned, 1> Events;
  if (Write.Value && Write.Value->is(Op::Constant))
    Events = Select([&](const Definition &D) {
      return All.getStoredValue(D).Value == Write.Value;
    });
  if (!Events.empty() || IsShared || isContradicted(Write, Unmatched)) {
    append_range(Write.Events, Events);
    return;
  }
  if (Write.Events.empty() && Unmatched.size() > 1 && Location &&
      isMerged(*Location)) {
    Write.Events = Select([](const Definition &) { return true; });
    Write.RequiredMatches = 2;
    return;
  }
  // A vector store or a memset has the location of one of its parts, and the
  // store of a parameter has none.
  Events = Select([&](const Definition &D) {
    const ComposedModel::Event &Own = Composed.Events[D.Events[0]];
    if (Write.Events.empty())
      return IsOnlyOrphan &&
             (Unmatched.size() == 1 ||
              !Composed.getModel(Own.Instance).Locations[Own.OwnStep]);
    const ComposedModel::Event &Other = Composed.Events[Write.Events[0]];
    return Own.isWrite() && Other.isWrite() &&
           All.isUse(Object, Write.Events[0]) &&
           Composed.Flow.pointOf(Other.Step).Block == D.At.Block;
  });
  if (Events.size() == 1)
    Write.Events = Events;
}

/// Returns whether each write of the home is one of the source.
bool HomeChainBuilder::adoptWrites() {
  auto IsOrphan = [&](const Definition &D) {
    return D.What == Definition::Effect &&
           none_of(D.Events, [&](unsigned Event) {
             return SourceEvents.contains(Event);
           });
  };
  SmallVector<const Definition *, 4> Unmatched;
  for (const Definition &D : Source)
    if (D.What == Definition::Effect && !Depths.contains(D.Events[0]))
      Unmatched.push_back(&D);
  size_t OrphanCount = count_if(Writes, [&](const auto &Entry) {
    return IsOrphan(Optimized[Entry.first]);
  });
  for (auto [Index, Location] : Writes) {
    Definition &Write = Optimized[Index];
    if (Unmatched.empty() || !IsOrphan(Write))
      continue;
    adoptWrite(Write, Location, Unmatched, OrphanCount == 1);
    for (Definition &D : Source)
      if (Write.Events.size() == 1 && D.Events == Write.Events)
        D.IsPreserved = getLoopDepth(All.Code.flow(), Write.At.Block) >=
                        getLoopDepth(Composed.Flow, D.At.Block);
  }
  return none_of(Optimized, IsOrphan);
}

void HomeChainBuilder::addReadingCalls() {
  const StackHome &Home = All.getHome(Range);
  for (auto [Index, Call] : enumerate(All.Code.getMemory().Calls)) {
    ArrayRef<unsigned> Events = Composed.getEventsOfCall(Index);
    if (none_of(Events,
                [&](unsigned Event) {
                  unsigned Step = Composed.Events[Event].Step;
                  return Object.Begin <= Step && Step < Object.End;
                }) ||
        Home.findEffect(Call.At) || !All.readsCapturedHome(Call, Range))
      continue;
    Optimized.push_back({Definition::Effect, Call.At, to_vector<1>(Events),
                         /*IsStrong=*/true, /*IsTransparent=*/true});
    for (unsigned Event : Events)
      addSourceCall(Event, /*IsTransparent=*/true);
  }
}

void HomeChainBuilder::run() {
  const StackHome &Home = All.getHome(Range);
  for (const HomeEffect &Effect : Home.Effects) {
    if (Effect.What == HomeEffect::Write)
      addWrite(Effect);
    else if (Effect.What == HomeEffect::Call)
      addCall(Effect);
    else if (Effect.What == HomeEffect::LifetimeStart)
      Optimized.push_back({Definition::Undefined, Effect.At});
  }
  addSourceEffects();
  Slice.IsPreserved = adoptWrites() && all_of(Source, [](const Definition &D) {
                        return D.IsPreserved || D.What == Definition::Undefined;
                      });
  Slice.IsAlwaysCurrent = Slice.IsPreserved && Writes.empty();
  if (!Slice.IsPreserved)
    All.addSecondReturns(Slice, Source);
  if (!Slice.IsPreserved && Home.IsCaptured)
    addReadingCalls();
  if (All.isSlotReused(Range)) {
    Slice.IsAlwaysCurrent = false;
    for (const HomeEffect &Effect : Home.Effects)
      if (Effect.What == HomeEffect::LifetimeEnd)
        Optimized.push_back({Definition::Effect, Effect.At});
  }
  if (Slice.IsAlwaysCurrent) {
    Source.clear();
    Optimized.clear();
  }
  Slice.Source = All.makeChain(Slice, /*IsSource=*/true, Source);
  Slice.Optimized = All.makeChain(Slice, /*IsSource=*/false, Optimized);
}

void MemoryObjects::buildHomeChains(MemorySlice &Slice) {
  if (!Slice.Source)
    HomeChainBuilder(*this, Slice).run();
}

/// A record has no location. It is taken for the version that the source has at
/// the next instruction, if its value can be that version.
const DefinitionChain &
MemoryObjects::getRecordChain(MemorySlice &Slice,
                              const RecordedSegment &Segment) {
  std::unique_ptr<DefinitionChain> &Chain = RecordChains[{&Slice, &Segment}];
  if (Chain)
    return *Chain;
  const DefinitionChain &Values = getValueChain(Slice);
  SmallVector<Definition, 8> Records;
  for (auto [Record, Site] : zip(Segment.Values.assignments(), Segment.Sites)) {
    Definition &New = Records.emplace_back(
        Definition::Effect, Point{Record.At.Block, Record.At.Next - 1});
    SmallVector<unsigned, 4> Steps = Composed.findSteps(Site.Next);
    if (Steps.empty() || !Record.Value)
      continue;
    const Definition &Version =
        Values.getVersionAt(Composed.Flow.pointOf(Steps[0]));
    // A write may have been deleted without a record, after one of a constant
    // or of an argument.
    bool IsCopy = Version.Width && !getStoredValue(Version).Value;
    bool IsWhole = (Site.IsChoice && Version.IsStrong) ||
                   Version.What == Definition::Entry ||
                   (Version.Width && !Record.Value->is(Op::Constant) &&
                    (IsCopy || Site.IsInstruction));
    for (const Definition *Leaf : collectLeaves(Version)) {
      if (Leaf->What == Definition::Undefined ||
          (Leaf->What == Definition::Effect &&
           Composed.Events[Leaf->Events[0]].Call))
        continue;
      if (IsWhole || (Record.Value->is(Op::Constant) &&
                      getStoredValue(*Leaf).Value == Record.Value))
        New.Events.push_back(Leaf->Events[0]);
    }
    if (IsWhole)
      New.RequiredMatches = std::max<size_t>(New.Events.size(), 1);
  }
  return *(Chain = makeChain(Slice, /*IsSource=*/false, Records));
}

} // namespace salvor
