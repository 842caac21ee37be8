//===- OptimizedFunctionBuilder.h - Reads optimized IR ----------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_EQUIVALENCE_OPTIMIZEDFUNCTIONBUILDER_H
#define SALVOR_LIB_EQUIVALENCE_OPTIMIZEDFUNCTIONBUILDER_H

#include "Equivalence/TrackedModule.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Instructions.h"

namespace salvor {

/// Fills an OptimizedFunction in from the IR and its records.
class OptimizedFunctionBuilder {
public:
  OptimizedFunctionBuilder(llvm::Function &F, TrackedModule &Sources,
                           OptimizedFunction &Result)
      : F(F), Layout(F.getDataLayout()), Sources(Sources), Result(Result),
        Flow(Result.Flow) {}

  void run(const llvm::TargetLibraryInfo &Library);

private:
  struct Found {
    Point At;
    llvm::DbgVariableRecord *Record;
  };

  /// Lets phis, and outside loops branches, stand for a marker's values.
  struct Phis final : Joins {
    Phis(OptimizedFunctionBuilder &R, bool UsesBranches,
         bool ExpandsOffsets = false)
        : R(R), UsesBranches(UsesBranches), ExpandsOffsets(ExpandsOffsets) {}
    TermContext &terms() const override { return R.terms(); }
    llvm::ArrayRef<Term> heldOnEntry(unsigned Block) const override;
    llvm::ArrayRef<Term> heldOnEdge(unsigned From, unsigned To) const override;
    Term edgeCondition(unsigned From, unsigned To) const override;

    OptimizedFunctionBuilder &R;
    bool UsesBranches, ExpandsOffsets;
    mutable llvm::SmallVector<Term> Held;
  };

  TermContext &terms() const { return Sources.terms(); }
  void findHomes();
  void scan();
  void addInlinedCalls(const llvm::DILocation *At,
                       const llvm::DISubprogram *Callee);
  Term readRecord(const llvm::DbgVariableRecord &R, unsigned Width);
  void buildSegments(OptimizedFunction::Key K, llvm::ArrayRef<Found> Records);
  void separateLocations();
  void identify(OptimizedFunction::Loop &L, const llvm::DILocation *At,
                bool IsStart);
  void findLoops();
  Term addValue(llvm::Value *V, unsigned Width);
  Term termOf(const llvm::Value *V, unsigned Depth = 0);
  Term expand(Term T, unsigned Depth);
  Term expandOffset(Term T);
  Term recurrenceOf(const llvm::PHINode &Phi, Term Self, unsigned Depth);
  void endInLoops(OptimizedFunction::Key K, const TrackedModule::Marked &What,
                  llvm::SmallVectorImpl<Assignment> &All);
  void endBetweenRuns(OptimizedFunction::Key K,
                      const TrackedModule::Marked &What,
                      llvm::SmallVectorImpl<Assignment> &All);
  void startLoop(OptimizedFunction::Key K, const TrackedModule::Marked &What,
                 llvm::SmallVectorImpl<Assignment> &All);
  void anticipate(llvm::ArrayRef<Found> Records,
                  llvm::MutableArrayRef<Assignment> All);
  void buildCell(OptimizedFunction::Key K, llvm::ArrayRef<Found> Records);

  llvm::Function &F;
  const llvm::DataLayout &Layout;
  TrackedModule &Sources;
  OptimizedFunction &Result;
  Graph &Flow;
  std::vector<llvm::BasicBlock *> Blocks;
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> IndexOf;
  std::vector<std::pair<llvm::Instruction *, Point>> Located;
  /// The instructions that may write memory, and the calls.
  std::vector<std::pair<llvm::Instruction *, Point>> Effects;
  llvm::MapVector<OptimizedFunction::Key, llvm::SmallVector<Found, 1>> Markers;
  /// LLVM's records of the variables in memory.
  llvm::MapVector<OptimizedFunction::Key, llvm::SmallVector<Found, 1>>
      Candidates;
  llvm::SmallPtrSet<const llvm::DILocation *, 16> InlinedCalls;
  llvm::DenseMap<const llvm::Value *, Term> Lifted;
  /// The loops of each inlined copy.
  llvm::DenseMap<const llvm::DILocation *, llvm::SmallVector<unsigned, 2>>
      LoopsOf;
};

} // namespace salvor

#endif // SALVOR_LIB_EQUIVALENCE_OPTIMIZEDFUNCTIONBUILDER_H
