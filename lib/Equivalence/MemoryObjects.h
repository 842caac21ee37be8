//===- MemoryObjects.h - Objects and their homes ----------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_EQUIVALENCE_MEMORYOBJECTS_H
#define SALVOR_LIB_EQUIVALENCE_MEMORYOBJECTS_H

#include "Equivalence/ComposedFunction.h"
#include "Equivalence/Definitions.h"
#include "SourceModel/PointsTo.h"

namespace salvor {

struct MemoryObject;

/// Bits of an object that are written together.
struct MemorySlice {
  MemoryObject *Object;
  BitRange Bits;
  /// Null if no memory holds it.
  const HomeRange *Home = nullptr;
  /// The chains are built on demand. This one has all that may write the slice.
  std::unique_ptr<DefinitionChain> Values = nullptr;
  /// These two have what decides whether the home is current.
  std::unique_ptr<DefinitionChain> Source = nullptr, Optimized = nullptr;
  /// Whether the home gets all the writes of the source, and no others.
  bool IsPreserved = false;
  /// Whether, moreover, only calls write it.
  bool IsAlwaysCurrent = false;
};

/// An object of the composed model, in one inlined copy of its function.
struct MemoryObject {
  unsigned Index;
  /// The composed steps during which it exists.
  unsigned Begin, End;
  llvm::SmallVector<HomeRange, 1> Homes = {};
  std::vector<MemorySlice> Slices = {};
  /// If it escapes, the events that may then write it by an unknown pointer.
  std::optional<std::vector<unsigned>> Clobbers = std::nullopt;

  /// The slices that overlap \p Bits.
  llvm::MutableArrayRef<MemorySlice> getSlices(BitRange Bits);
};

/// The objects of an optimized function's source, cut into slices.
class MemoryObjects {
public:
  /// A variable of an instance, and its bits in an object.
  struct Variable {
    unsigned Instance;
    const llvm::DILocalVariable *Node;
    BitRange Bits;
  };
  /// An inlined call, null for the function itself, or none for any copy.
  using Copy = std::optional<const llvm::DILocation *>;

  MemoryObjects(TrackedModule &Sources, const OptimizedFunction &Code,
                ModuleModel::Entry &Root, unsigned PointerWidth);

  MemoryObject &getObject(unsigned Index, Copy InlinedAt);
  llvm::ArrayRef<Variable> getVariables(unsigned Object) const {
    return Variables[Object];
  }
  const StackHome &getHome(const HomeRange &Range) const {
    return Code.getMemory().Homes[Range.Home];
  }
  /// Whether the optimizer has merged several objects into the home.
  bool hasSeveralOwners(const HomeRange &Range) const {
    return OwnerCounts[Range.Home] > 1;
  }
  /// Whether the home's stack slot holds others outside of its lifetime.
  bool isSlotReused(const HomeRange &Range) const {
    return SlotUsers.lookup(getHome(Range).Base) > 1;
  }
  /// Whether \p Call can read all of the home without being passed it.
  bool readsCapturedHome(const OptimizedCall &Call,
                         const HomeRange &Range) const;
  const PointsToAnalysis::Use *findUse(const MemoryObject &Object,
                                       unsigned Event) const;
  bool isUse(const MemoryObject &Object, unsigned Event) const {
    return findUse(Object, Event);
  }

  const DefinitionChain &getValueChain(MemorySlice &Slice);
  /// Builds Slice.Source and Slice.Optimized. The slice must have a home.
  void buildHomeChains(MemorySlice &Slice);
  /// The records of \p Segment as versions of \p Slice.
  const DefinitionChain &getRecordChain(MemorySlice &Slice,
                                        const RecordedSegment &Segment);

  /// The source term that \p Version stores, if it is a store of the slice.
  InstanceTerm getStoredValue(const Definition &Version) const;
  /// The bits that \p Version copies, if it copies the slice from an object.
  std::optional<std::pair<unsigned, BitRange>>
  getCopiedBits(const Definition &Version);

  const OptimizedFunction &Code;
  TermContext &SourceTerms;
  ComposedFunction Composed;
  /// How many definitions have been built, as a measure of work.
  uint64_t DefinitionCount = 0;

private:
  friend class HomeChainBuilder;

  /// What the optimized code may do to an object, in any copy.
  struct Reachability {
    llvm::SmallVector<unsigned, 1> Homes;
    bool IsPartlyHomeless = false, IsCaptured = false;
  };

  llvm::SmallVector<HomeRange, 1>
  findHomes(unsigned Object, const llvm::DILocation *InlinedAt) const;
  std::vector<Reachability> findReachability();
  PointsToAnalysis::Exposure getExposure(unsigned Event, unsigned Object) const;
  void addSourceCuts(unsigned Object, unsigned Depth,
                     llvm::SmallVectorImpl<int64_t> &Cuts);
  void cutIntoSlices(MemoryObject &Object);
  llvm::ArrayRef<unsigned> getClobbers(MemoryObject &Object);
  Definition makeDefinition(const MemorySlice &Slice,
                            const PointsToAnalysis::Use &Use) const;
  void addSecondReturns(const MemorySlice &Slice,
                        llvm::SmallVectorImpl<Definition> &Effects) const;
  std::unique_ptr<DefinitionChain>
  makeChain(const MemorySlice &Slice, bool IsSource,
            llvm::SmallVectorImpl<Definition> &Effects);

  std::vector<unsigned> OwnerCounts;
  std::vector<Reachability> Reachable;

public:
  PointsToAnalysis Pointers;

private:
  std::vector<llvm::SmallVector<Variable, 1>> Variables;
  llvm::SmallDenseMap<const llvm::Value *, unsigned, 8> SlotUsers;
  llvm::DenseMap<std::tuple<unsigned, const llvm::DILocation *, unsigned>,
                 std::unique_ptr<MemoryObject>>
      Objects;
  llvm::DenseMap<std::pair<const MemorySlice *, const RecordedSegment *>,
                 std::unique_ptr<DefinitionChain>>
      RecordChains;
  TermContext Names;
};

/// The bits of \p Variable. One of unknown size extends to any length.
BitRange getExtent(const llvm::DILocalVariable &Variable);

} // namespace salvor

#endif // SALVOR_LIB_EQUIVALENCE_MEMORYOBJECTS_H
