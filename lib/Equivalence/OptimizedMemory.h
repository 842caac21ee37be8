//===- OptimizedMemory.h - Stack memory of optimized IR ---------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_EQUIVALENCE_OPTIMIZEDMEMORY_H
#define SALVOR_LIB_EQUIVALENCE_OPTIMIZEDMEMORY_H

#include "Analysis/SSAVariable.h"
#include "Equivalence/StackRegions.h"
#include "llvm/IR/ValueHandle.h"
#include <deque>

namespace llvm {
class TargetLibraryInfo;
} // namespace llvm

namespace salvor {

/// What one instruction does to a home. It takes effect at the next step.
struct HomeEffect {
  enum Kind : uint8_t { Write, Call, LifetimeStart, LifetimeEnd };

  Kind What;
  Point At;
  const llvm::DILocation *Location;
  /// The bits that it may write, and those that it is sure to write.
  BitRange Bits = {}, Defined = {0, 0};
  /// For a write, the value of the defined bits, if it is known.
  Term Value = nullptr;
  /// For a call, its index, and whether it may read all the other bits.
  unsigned CallIndex = None;
  bool Reads = false;
};

/// An alloca, or the memory behind an argument.
struct StackHome {
  /// Stack coloring gives the homes that share a slot the same base.
  llvm::WeakTrackingVH Base;
  /// In the order of their steps.
  llvm::SmallVector<HomeEffect, 2> Effects = {};
  /// Whether calls may reach it other than through their arguments, and the
  /// points from which they can.
  bool IsCaptured = false;
  llvm::SmallVector<Point, 1> Captures = {};

  /// The effect of the instruction at \p At, or null.
  const HomeEffect *findEffect(Point At) const;
};

/// The part of an object or a variable that a home holds.
struct HomeRange {
  unsigned Home;
  /// What to add to a bit offset in the home to get the one in the object.
  int64_t Shift;
  BitRange Extent;

  bool operator==(const HomeRange &) const = default;
};

struct OptimizedCall {
  Point At;
  const llvm::DILocation *Location;
  const llvm::DISubprogram *Callee;
  bool ReadsCaptured, WritesCaptured;
  /// Whether it may write a home through an argument.
  bool WritesHome = false;
};

/// What LLVM's records propose as the value of some bits of a variable.
struct RecordedSegment {
  struct Site {
    /// The location of the next instruction.
    const llvm::DILocation *Next;
    /// Whether the value is a phi or a select of the block.
    bool IsChoice;
    /// Whether the value is that of an instruction.
    bool IsInstruction;
  };

  BitRange Bits;
  SSAVariable Values;
  /// One for each assignment.
  llvm::SmallVector<Site, 2> Sites;
};

/// The stack memory of an optimized function and what is done to it.
struct OptimizedMemory {
  /// Adds the home that \p R names, if it names one. If \p IsAddress, the value
  /// of \p R is the address of an object.
  void addHomeRange(const llvm::DbgVariableRecord &R, bool IsAddress);
  /// Adds the other allocas of \p F.
  void addAllocas(llvm::Function &F);

  /// Whether \p I may have a HomeEffect.
  bool affectsHome(llvm::Instruction &I) const;

  /// Records the effects of \p Instructions, which are all that may have any.
  void
  addEffects(llvm::ArrayRef<std::pair<llvm::Instruction *, Point>> Instructions,
             const llvm::TargetLibraryInfo &Library, TermContext &Terms,
             llvm::function_ref<Term(const llvm::Value *)> GetTerm);

  std::deque<StackHome> Homes;
  /// By the tracking record of an object, or by variable.
  llvm::DenseMap<VariableKey, llvm::SmallVector<HomeRange, 1>> HomeRanges;
  llvm::DenseMap<VariableKey, llvm::SmallVector<RecordedSegment, 1>> Records;
  /// In the order of their steps.
  std::vector<OptimizedCall> Calls;
  /// The locations of the writes through pointers of unknown origin.
  std::vector<const llvm::DILocation *> IndirectWrites;

private:
  unsigned getHome(llvm::Value &Base);
  void addWrite(llvm::Instruction &I, Point At, TermContext &Terms,
                llvm::function_ref<Term(const llvm::Value *)> GetTerm);
  void addCall(llvm::CallBase &Call, Point At,
               const llvm::TargetLibraryInfo &Library);

  /// Valid only while the IR is read.
  llvm::SmallDenseMap<const llvm::Value *, unsigned, 8> HomeIndices;
};

} // namespace salvor

#endif // SALVOR_LIB_EQUIVALENCE_OPTIMIZEDMEMORY_H
