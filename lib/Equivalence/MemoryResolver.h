//===- MemoryResolver.h - The values of variables in memory -----*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_EQUIVALENCE_MEMORYRESOLVER_H
#define SALVOR_LIB_EQUIVALENCE_MEMORYRESOLVER_H

#include "Equivalence/MemoryObjects.h"
#include "Equivalence/SymbolResolver.h"

namespace salvor {

/// A machine store that the scheduler has moved past the current instruction.
struct ReorderedStore {
  const llvm::DILocation *Location;
  /// Whether it has yet to run. Otherwise it has run early.
  bool IsPending;

  bool operator==(const ReorderedStore &) const = default;
};

/// Says what the objects of the source hold at a point of the optimized code.
class MemoryResolver {
public:
  /// Bits of a variable that are resolved together.
  struct Part {
    /// Counted from the start of the variable. It may extend to any length.
    BitRange Bits;
    /// Empty if the variable is not at a fixed offset in one object.
    llvm::MutableArrayRef<MemorySlice> Slices = {};
    /// The bit of the object at which the variable starts.
    int64_t Base = 0;
  };

  struct PartValue {
    ResolvedValue Value = {};
    /// Whether the current call may write the part but not its value.
    bool IsWrittenByCall = false;
  };

  /// The target of a pointer whose address would show stale memory, or none.
  struct Pointee {
    /// Null for an object without a variable.
    VariableKey Variable;
    int64_t Offset;
    MemoryObject *Object;
  };

  MemoryResolver(TrackedModule &Sources, const OptimizedFunction &Code,
                 SymbolResolver &Symbols, Runtime &Target,
                 ModuleModel::Entry &Root, unsigned PointerWidth);

  /// As SymbolResolver::moveTo, which must have been called. Returns whether
  /// memory may now resolve differently.
  bool moveTo(Frame &Innermost, llvm::ArrayRef<unsigned> Steps,
              const llvm::DILocation *At, bool IsCall,
              llvm::ArrayRef<ReorderedStore> Stores);

  llvm::SmallVector<Part, 1> getParts(Frame &F, const MemoryVariable &Variable);
  /// The first \p Width bits of \p P.
  PartValue resolvePart(Frame &F, const MemoryVariable &Variable, const Part &P,
                        unsigned Width);
  /// The same for a part that has slices.
  PartValue resolveSlices(const Part &P, unsigned Width);
  /// What the load \p Load of \p F has read from an object.
  ResolvedValue resolveLoad(Frame &F, const SourceSymbol &Load);

  /// The pointee of the source term \p Pointer or of the pointer in \p P,
  /// through which \p Reach bits can be read. If the address is right and \p
  /// Value lacks it, that gets it.
  std::optional<Pointee> findPointee(Frame &F, Term Pointer, int64_t Reach,
                                     ResolvedValue &Value);
  std::optional<Pointee> findPointee(const Part &P, int64_t Reach,
                                     ResolvedValue &Value);

  uint64_t getWork() const { return Work + Objects.DefinitionCount; }

private:
  /// The composed steps at which control may be: At, or any up to End.
  struct SourceRange {
    Point At;
    unsigned End;
    /// The end of the call that At is, if it is the current instruction.
    unsigned CallEnd;
  };

  llvm::ArrayRef<unsigned> getInstances(const Frame &F) const;
  unsigned getInstance(const Frame &F) const;
  Frame *getActiveFrame(unsigned Instance) const;
  Frame *getFrame(unsigned Instance);
  MemoryObject &getObject(unsigned Index);
  ResolvedValue resolveTerm(InstanceTerm Value);
  Term getHomeAddress(const MemorySlice &Slice, int64_t Bit);
  Term getHomeValue(const MemorySlice &Slice, int64_t Bit, unsigned Width);

  bool isReadByCall(const MemorySlice &Slice) const;
  Point getMemoryPoint(const MemorySlice &Slice) const;
  bool isSameVersion(const Definition &Source, const Definition &Optimized,
                     Point At, bool IsRecord);
  bool isCurrent(MemorySlice &Slice);
  bool isCurrent(MemoryObject &Object, BitRange Bits);
  const Definition *getCurrentVersion(MemorySlice &Slice);
  bool isWrittenByCall(MemorySlice &Slice);

  ResolvedValue resolveRecord(MemorySlice &Slice, const Definition &Version);
  ResolvedValue resolveBits(MemoryObject &Object, BitRange Bits, Point At);
  ResolvedValue resolveVersion(MemorySlice &Slice, const Definition &Version);
  ResolvedValue resolveCopy(const Definition &Version);
  Term findStep(MemorySlice &Slice, const Definition &Phi,
                const Definition &Next);
  ResolvedValue resolveLoopPhi(MemorySlice &Slice, const Definition &Phi);
  ResolvedValue resolvePhi(MemorySlice &Slice, const Definition &Phi);
  std::optional<Pointee> findPointee(const PointsToSet &Targets, int64_t Reach,
                                     ResolvedValue &Value);

  const OptimizedFunction &Code;
  SymbolResolver &Symbols;
  Runtime &Target;
  TermContext &Terms;
  unsigned PointerWidth;
  MemoryObjects Objects;
  const ComposedFunction &Composed;

  llvm::SmallVector<std::pair<unsigned, Frame *>, 8> ActiveFrames;
  llvm::SmallVector<SourceRange, 2> Ranges;
  std::optional<Point> Where;
  bool IsAtCall = false;
  llvm::SmallVector<ReorderedStore, 2> Reordered;
  /// Whether values may come from current memory and from records. That is not
  /// so for a symbol, which keeps its value as control moves on.
  bool MayUseCurrentState = true;
  unsigned Depth = 0;
  uint64_t Work = 0;

  /// The values of versions at the current position.
  llvm::DenseMap<std::pair<const Definition *, unsigned>, ResolvedValue> Values;
  llvm::DenseMap<
      std::tuple<const Definition *, const Definition *, unsigned, unsigned>,
      bool>
      Comparisons;
};

} // namespace salvor

#endif // SALVOR_LIB_EQUIVALENCE_MEMORYRESOLVER_H
