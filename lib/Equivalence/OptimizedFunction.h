//===- OptimizedFunction.h - Symbols in the optimized IR --------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_EQUIVALENCE_OPTIMIZEDFUNCTION_H
#define SALVOR_LIB_EQUIVALENCE_OPTIMIZEDFUNCTION_H

#include "Equivalence/OptimizedMemory.h"
#include "SourceModel/FunctionModel.h"
#include "llvm/IR/PassManager.h"

namespace salvor {

class TrackedModule;

/// A value of the optimized IR, which code generation may yet replace.
struct OptimizedValue {
  /// The value or, for the iteration count of a loop, its header.
  llvm::WeakTrackingVH Handle;
  /// What it is in terms of other values, if that is known.
  Term Structure = nullptr;
};

/// What the markers of one function say once the optimizer is done. Its steps
/// are the markers, the calls and the writes to the stack, and the instructions
/// between them share a point.
/// Its anchors are values of the IR.
class OptimizedFunction {
public:
  /// A marker's variable in one inlined copy of its function.
  using Key =
      std::pair<const llvm::DILocalVariable *, const llvm::DILocation *>;

  struct Loop {
    /// The loop of the source that it iterates, if that can be told.
    const FunctionModel *Model = nullptr;
    const llvm::DILocation *InlinedAt = nullptr;
    unsigned SourceHeader = None;
    /// The number of times that it has gone round.
    Term Count = nullptr;
    bool IsVectorized = false, IsUnrolled = false;
  };

  OptimizedFunction(llvm::Function &F, TrackedModule &Sources,
                    llvm::FunctionAnalysisManager &Analyses);

  const Graph &flow() const { return Flow; }
  const OptimizedMemory &getMemory() const { return Memory; }
  /// Whether the function or an inlined callee has variables in memory.
  bool hasStackObjects() const { return HasStackObjects; }
  const OptimizedValue &valueOf(Term Anchor) const {
    return Values[Anchor->payload()];
  }
  /// Where the instructions that have \p Location are, if in one place.
  std::optional<Point> pointOf(const llvm::DILocation *Location) const;
  /// A location whose point is after the markers of the parameters.
  const llvm::DILocation *entry() const { return Entry; }
  /// The points of all copies of the instruction at \p Location.
  llvm::ArrayRef<Point> copiesOf(const llvm::DILocation &Location) const;
  const SSAVariable *cellOf(Key K) const;
  const Loop &loopAt(unsigned Header) const { return Loops.at(Header); }
  /// The inlined calls in the copy \p InlinedAt that have left a location.
  llvm::ArrayRef<
      std::pair<const llvm::DISubprogram *, const llvm::DILocation *>>
  calleesOf(const llvm::DILocation *InlinedAt) const;

private:
  friend class OptimizedFunctionBuilder;

  Graph Flow;
  OptimizedMemory Memory;
  bool HasStackObjects = false;
  std::deque<OptimizedValue> Values;
  llvm::DenseMap<const llvm::DILocation *, Point> Points;
  const llvm::DILocation *Entry = nullptr;
  /// Made when first needed.
  mutable llvm::DenseMap<
      std::tuple<unsigned, unsigned, const void *, const void *>,
      llvm::SmallVector<Point, 1>>
      Copies;
  llvm::DenseMap<Key, SSAVariable> Cells;
  llvm::DenseMap<unsigned, Loop> Loops;
  llvm::DenseMap<
      const llvm::DILocation *,
      llvm::SmallVector<
          std::pair<const llvm::DISubprogram *, const llvm::DILocation *>, 2>>
      Callees;
};

/// Whether two locations are the same in the source, wherever it is inlined.
inline bool isSameInSource(const llvm::DILocation &A,
                           const llvm::DILocation &B) {
  return A.getLine() == B.getLine() && A.getColumn() == B.getColumn() &&
         A.getScope()->getNonLexicalBlockFileScope() ==
             B.getScope()->getNonLexicalBlockFileScope();
}

} // namespace salvor

#endif // SALVOR_LIB_EQUIVALENCE_OPTIMIZEDFUNCTION_H
