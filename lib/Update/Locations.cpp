//===- Locations.cpp - Locations of merged, moved and new code ------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A location is a stack of frames, one for each level of inlining. Merging
// finds the innermost inline instance that every stack passes through, and
// keeps what the frames in that instance have in common:
//
//   bar:4 inlined at test:9,  test:11   ->  test:0
//   bar:4 inlined at test:9,  test:9    ->  test:9
//
//===----------------------------------------------------------------------===//

#include "salvor/Update/Locations.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace salvor {

using LocationList = SmallVector<const DILocation *, 4>;

/// How many instructions or blocks a search for a nearby location visits.
constexpr unsigned MaxNeighbours = 32;

/// The last node that all of \p Paths start with, as an index, if any.
template <typename PathT>
static std::optional<size_t> lastCommon(ArrayRef<PathT> Paths) {
  size_t Length = Paths.front().size();
  for (const PathT &Path : Paths)
    Length = std::min<size_t>(Length, mismatch(Path, Paths.front()).first -
                                          Path.begin());
  return Length ? std::optional(Length - 1) : std::nullopt;
}

/// The frame of each location in the innermost instance that all pass through.
static LocationList commonFrames(ArrayRef<const DILocation *> Locations) {
  SmallVector<LocationList, 4> Stacks;
  SmallVector<SmallVector<std::pair<void *, void *>, 4>, 4> Instances;
  for (const DILocation *Location : Locations) {
    LocationList &Stack = Stacks.emplace_back();
    for (; Location; Location = Location->getInlinedAt())
      Stack.push_back(Location);
    std::reverse(Stack.begin(), Stack.end());
    Instances.push_back(map_to_vector<4>(Stack, [](const DILocation *Frame) {
      return std::pair<void *, void *>(Frame->getScope()->getSubprogram(),
                                       Frame->getInlinedAt());
    }));
  }
  std::optional<size_t> Depth = lastCommon(ArrayRef(Instances));
  if (!Depth)
    return {};
  return map_to_vector<4>(Stacks, [&](auto &Stack) { return Stack[*Depth]; });
}

/// The nearest block or subprogram around all of \p Frames. Scopes that only
/// carry a file or a discriminator are skipped.
static DILocalScope *commonScope(ArrayRef<const DILocation *> Frames) {
  SmallVector<SmallVector<DILocalScope *, 8>, 4> Paths;
  for (const DILocation *Frame : Frames) {
    auto &Path = Paths.emplace_back();
    Path.push_back(Frame->getScope()->getNonLexicalBlockFileScope());
    while (auto *Block = dyn_cast<DILexicalBlock>(Path.back()))
      Path.push_back(Block->getScope()->getNonLexicalBlockFileScope());
    std::reverse(Path.begin(), Path.end());
  }
  return Paths.front()[*lastCommon(ArrayRef(Paths))];
}

/// What \p Get returns for all of \p Frames, or zero if they differ.
template <typename GetterT>
static auto shared(ArrayRef<const DILocation *> Frames, GetterT Get) {
  auto First = std::invoke(Get, Frames.front());
  bool Agree = all_of(Frames, [&](const DILocation *Frame) {
    return std::invoke(Get, Frame) == First;
  });
  return Agree ? First : decltype(First)();
}

/// The rank and group of the most important Key Instructions atom. A group
/// means something only in its own inline instance.
static std::pair<uint8_t, uint64_t>
leadingAtom(ArrayRef<const DILocation *> Locations,
            const DILocation *Instance) {
  std::pair<uint8_t, uint64_t> Best;
  for (const DILocation *Location : Locations) {
    std::pair Atom(Location->getAtomRank(), Location->getAtomGroup());
    if (Atom.first && Atom.second && Location->getInlinedAt() == Instance &&
        (!Best.first || Atom < Best))
      Best = Atom;
  }
  return Best;
}

const DILocation *mergeLocations(ArrayRef<const DILocation *> Locations) {
  if (Locations.empty() || is_contained(Locations, nullptr))
    return nullptr;
  if (all_equal(Locations))
    return Locations.front();
  LocationList Frames = commonFrames(Locations);
  if (Frames.empty())
    return nullptr;

  LLVMContext &Context = Frames.front()->getContext();
  DILocation *Instance = Frames.front()->getInlinedAt();
  DILocalScope *Scope = commonScope(Frames);
  DIFile *File = shared(Frames, &DILocation::getFile);
  unsigned Line = shared(Frames, &DILocation::getLine);
  if (!File || !Line)
    return DILocation::get(Context, 0, 0, Scope, Instance);

  unsigned Discriminator = shared(Frames, &DILocation::getDiscriminator);
  if (Discriminator || File != Scope->getFile())
    Scope = DILexicalBlockFile::get(Context, Scope, File, Discriminator);
  auto [Rank, Group] = leadingAtom(Locations, Instance);
  return DILocation::get(
      Context, Line, shared(Frames, &DILocation::getColumn), Scope, Instance,
      shared(Frames, &DILocation::isImplicitCode), Group, Rank);
}

/// Sets line 0 in the scope around \p Near, or in the function if that fails.
static void setLineZero(Instruction &I, ArrayRef<const DILocation *> Near) {
  DILocalScope *Scope = I.getFunction()->getSubprogram();
  DILocation *Instance = nullptr;
  if (const DILocation *Common = mergeLocations(Near)) {
    Scope = Common->getScope()->getNonLexicalBlockFileScope();
    Instance = Common->getInlinedAt();
  }
  I.setDebugLoc(Scope ? DILocation::get(I.getContext(), 0, 0, Scope, Instance)
                      : nullptr);
}

/// Takes the line away from \p I. Without a location it counts as part of the
/// line before it, which is harmless unless a backtrace can point at it.
static void dropLine(Instruction &I, ArrayRef<const DILocation *> Near) {
  if (isa<CallBase>(I) || I.mayReadOrWriteMemory() || I.isIntDivRem())
    setLineZero(I, Near);
  else
    I.setDebugLoc(DebugLoc::getDropped());
}

/// The first location among the first few of \p Instructions.
template <typename RangeT>
static const DILocation *firstLocation(RangeT &&Instructions) {
  unsigned Budget = MaxNeighbours;
  for (const Instruction &I : Instructions)
    if (I.getDebugLoc() || !--Budget)
      return I.getDebugLoc();
  return nullptr;
}

/// The location of the code after \p I in its block, or else before it.
static const DILocation *neighbourLocation(const Instruction &I) {
  const BasicBlock &Block = *I.getParent();
  if (const DILocation *After =
          firstLocation(make_range(std::next(I.getIterator()), Block.end())))
    return After;
  return firstLocation(
      make_range(std::next(I.getReverseIterator()), Block.rend()));
}

void setMergedLocation(Instruction &Merged,
                       ArrayRef<const Instruction *> Originals) {
  bool StaysInBlock = all_of(Originals, [&](const Instruction *I) {
    return I->getParent() == Merged.getParent();
  });
  LocationList Locations;
  for (const Instruction *I : Originals)
    if (I->getDebugLoc() || !StaysInBlock)
      Locations.push_back(I->getDebugLoc());
  if (const DILocation *Location = mergeLocations(Locations))
    Merged.setDebugLoc(Location);
  else
    dropLine(Merged, {});
}

static bool fallsInto(const BasicBlock &First, const BasicBlock &Second) {
  return First.getUniqueSuccessor() == &Second &&
         Second.getUniquePredecessor() == &First;
}

void setMovedLocation(Instruction &I, const BasicBlock &From) {
  const BasicBlock &To = *I.getParent();
  if (I.getDebugLoc() &&
      (&From == &To || fallsInto(From, To) || fallsInto(To, From)))
    return;
  // Its own scope would be entered on paths where the source does not enter it.
  dropLine(I, {I.getDebugLoc().get(), neighbourLocation(I)});
}

void setNewLocation(Instruction &I) {
  if (const DILocation *Neighbour = neighbourLocation(I))
    return I.setDebugLoc(Neighbour->getWithoutAtom());

  LocationList Near;
  auto AddEnds = [&](auto Blocks, auto Instructions) {
    unsigned Budget = MaxNeighbours;
    for (auto It = Blocks.begin(); It != Blocks.end() && Budget--; ++It)
      if (const DILocation *Location = firstLocation(Instructions(**It)))
        Near.push_back(Location);
  };
  AddEnds(predecessors(I.getParent()),
          [](BasicBlock &Block) { return reverse(Block); });
  AddEnds(successors(I.getParent()),
          [](BasicBlock &Block) -> BasicBlock & { return Block; });
  setLineZero(I, Near);
}

} // namespace salvor
