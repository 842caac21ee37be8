//===- Definitions.cpp - Reaching definitions of memory -------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Memory has the value that the source gives it if the same writes reach it in
// the source and in the optimized code:
//
//   source      x = 1;  if (c) x = 2;  here        {x = 1, x = 2}
//   optimized   x = 1;                 here        {x = 1}, so it is stale
//
// A call that can read the memory is a definition in both, because no pass may
// leave the memory stale there.
//
//===----------------------------------------------------------------------===//

#include "Equivalence/Definitions.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace salvor {

constexpr unsigned MaxLeaves = 128;
constexpr unsigned MaxComparisons = 128;

const Definition &Definition::getPrevious() const {
  return Chain->getVersionAt(At);
}

DefinitionChain::DefinitionChain(const Graph &Flow, TermContext &Names,
                                 Definition::Kind Initial,
                                 MutableArrayRef<Definition> Effects)
    : Flow(Flow), Names(Names) {
  SmallVector<Assignment, 2> All{
      {{0, 0},
       add({Initial,
            {0, 0},
            {Initial == Definition::Entry ? Definition::EntryEvent : None}})}};
  for (Definition &Effect : Effects) {
    Point After{Effect.At.Block, Effect.At.Next + 1};
    All.push_back({After, add(std::move(Effect))});
  }
  Current = SSAVariable(Flow, std::move(All), *this);
}

Term DefinitionChain::add(Definition New) const {
  New.Chain = this;
  Versions.push_back(std::make_unique<Definition>(std::move(New)));
  return Names.opaque(Op::Anchor, 64, Versions.size() - 1);
}

Term DefinitionChain::name(unsigned Block) const {
  Term &Name = Phis[Block];
  if (!Name)
    Name = add({Definition::Phi, {Block, Flow.block(Block).Begin}});
  return Name;
}

const Definition &DefinitionChain::getVersionAt(Point At) const {
  Term Name = Versions.size() == 1 ? nullptr : Current.valueAt(At);
  return *Versions[Name ? Name->payload() : 0];
}

bool DefinitionChain::hasEffectIn(unsigned Begin, unsigned End) const {
  ArrayRef<Assignment> All = Current.assignments();
  const Assignment *First = partition_point(
      All, [&](const Assignment &A) { return A.At.Next <= Begin; });
  return First != All.end() && First->At.Next <= End;
}

unsigned getLoopDepth(const Graph &Flow, unsigned Block) {
  unsigned Depth = 0;
  for (unsigned Loop = Flow.block(Block).Loop; Loop != None;
       Loop = Flow.block(Loop).OuterLoop)
    ++Depth;
  return Depth;
}

SmallVector<const Definition *, 4> collectLeaves(const Definition &Version,
                                                 bool SkipsTransparent) {
  SmallVector<const Definition *, 4> Leaves;
  SmallSetVector<const Definition *, 8> Seen;
  Seen.insert(&Version);
  for (unsigned Index = 0; Index < Seen.size(); ++Index) {
    const Definition &Next = *Seen[Index];
    if (Seen.size() > 4 * MaxLeaves || Leaves.size() > MaxLeaves)
      return {};
    if (Next.What == Definition::Phi) {
      for (unsigned From :
           Next.Chain->getFlow().block(Next.At.Block).Predecessors)
        Seen.insert(&Next.Chain->getVersionOnExit(From));
    } else if (SkipsTransparent && Next.IsTransparent) {
      Seen.insert(&Next.getPrevious());
    } else {
      Leaves.push_back(&Next);
    }
  }
  return Leaves;
}

namespace {

/// Compares two versions by coinduction.
class VersionComparison {
public:
  VersionComparison(const VersionQuery &Query, bool SkipsTransparent)
      : Query(Query), SkipsTransparent(SkipsTransparent) {}

  bool compare(const Definition &Source, const Definition &Optimized);

private:
  using Leaves = SmallVector<const Definition *, 4>;

  bool expandCopies(Leaves &Expected, ArrayRef<const Definition *> Actual);
  bool isInLoopOf(const Definition &Source) const;
  bool isValidMatch(const Definition &Source, const Definition &Optimized,
                    size_t SourceCount, size_t ActualCount);
  bool mayBeAbsent(const Definition &Source,
                   ArrayRef<const Definition *> Matched) const;

  const VersionQuery &Query;
  bool SkipsTransparent;
  SmallDenseSet<std::pair<const Definition *, const Definition *>, 8> Assumed;
};

} // namespace

static bool isMatch(const Definition &Source, const Definition &Optimized) {
  if (!Source.Events.empty() && Source.Events[0] != None &&
      is_contained(Optimized.Events, Source.Events[0]))
    return true;
  return Source.What == Definition::Undefined && Source.What == Optimized.What;
}

/// The optimizer may write the destination of a copy in place of its source.
bool VersionComparison::expandCopies(Leaves &Expected,
                                     ArrayRef<const Definition *> Actual) {
  for (unsigned Index = 0, Count = 0; Index < Expected.size();) {
    const Definition &Leaf = *Expected[Index];
    const Definition *Origin =
        Leaf.IsPreserved || any_of(Actual,
                                   [&](const Definition *Other) {
                                     return isMatch(Leaf, *Other);
                                   })
            ? nullptr
            : Query.GetOrigin(Leaf);
    if (!Origin) {
      ++Index;
      continue;
    }
    Leaves Copied = collectLeaves(*Origin, SkipsTransparent);
    if (Copied.empty() || ++Count > MaxComparisons)
      return false;
    Expected.erase(Expected.begin() + Index);
    append_range(Expected, Copied);
  }
  return true;
}

bool VersionComparison::isInLoopOf(const Definition &Source) const {
  const Graph &Flow = Source.Chain->getFlow();
  unsigned Loop = Flow.block(Source.At.Block).Loop;
  return Loop != None && Flow.loopContains(Loop, Query.SourceBlock);
}

bool VersionComparison::isValidMatch(const Definition &Source,
                                     const Definition &Optimized,
                                     size_t SourceCount, size_t ActualCount) {
  if (Source.What != Definition::Effect)
    return true;
  // A write that has left its loop has the value of another iteration.
  unsigned Depth = getLoopDepth(Optimized.Chain->getFlow(), Optimized.At.Block);
  // After unrolling, an indexed write may be deleted on some paths only. That
  // cannot be told from a loop that does not run.
  if (!Source.IsStrong && !Source.IsPreserved && !Query.IsRecord &&
      ActualCount > 1)
    return false;
  if (isInLoopOf(Source) && Optimized.RequiredMatches == 1 &&
      Depth < getLoopDepth(Source.Chain->getFlow(), Source.At.Block) &&
      (SourceCount > 1 || !Source.IsStrong || Query.OptimizedLoopDepth > Depth))
    return false;
  return Optimized.IsStrong || Source.IsStrong ||
         compare(Source.getPrevious(), Optimized.getPrevious());
}

/// Whether the optimized code has merely ruled out the paths on which \p Source
/// is the last definition.
bool VersionComparison::mayBeAbsent(
    const Definition &Source, ArrayRef<const Definition *> Matched) const {
  if (Source.What == Definition::Undefined || Source.IsPreserved)
    return true;
  if (Query.IsRecord)
    return false;
  const Graph &Flow = Source.Chain->getFlow();
  return any_of(Matched, [&](const Definition *Later) {
    unsigned Loop = Flow.block(Later->At.Block).Loop;
    return Loop != None && !isInLoopOf(*Later) &&
           !Flow.loopContains(Loop, Source.At.Block) &&
           Flow.dominates(Source.At, Later->At);
  });
}

bool VersionComparison::compare(const Definition &Source,
                                const Definition &Optimized) {
  if (!Assumed.insert({&Source, &Optimized}).second)
    return true;
  Leaves Expected = collectLeaves(Source, SkipsTransparent);
  Leaves Actual = collectLeaves(Optimized, SkipsTransparent);
  if (Assumed.size() > MaxComparisons || Expected.empty() || Actual.empty() ||
      !expandCopies(Expected, Actual))
    return false;
  if (all_of(Expected, [](const Definition *Leaf) {
        return Leaf->What == Definition::Undefined;
      }))
    return !Query.IsRecord;

  Leaves Matched;
  for (const Definition *Own : Actual) {
    unsigned MatchCount = 0;
    for (const Definition *Leaf : Expected) {
      if (!isMatch(*Leaf, *Own))
        continue;
      if (!isValidMatch(*Leaf, *Own, Expected.size(), Actual.size()))
        return false;
      Matched.push_back(Leaf);
      ++MatchCount;
    }
    if (MatchCount < Own->RequiredMatches)
      return false;
  }
  return all_of(Expected, [&](const Definition *Leaf) {
    return is_contained(Matched, Leaf) || mayBeAbsent(*Leaf, Matched);
  });
}

bool isSameVersion(const Definition &Source, const Definition &Optimized,
                   const VersionQuery &Query) {
  return VersionComparison(Query, false).compare(Source, Optimized) ||
         (!Query.IsRecord &&
          VersionComparison(Query, true).compare(Source, Optimized));
}

} // namespace salvor
