//===- TrackedModule.h - Models with tracking records -----------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_EQUIVALENCE_TRACKEDMODULE_H
#define SALVOR_LIB_EQUIVALENCE_TRACKEDMODULE_H

#include "Equivalence/OptimizedFunction.h"
#include "SourceModel/ModuleModel.h"

namespace salvor {

/// The models of a module, their tracking records and, after the optimizer,
/// what those records name.
class TrackedModule : public ModuleModel {
public:
  /// What a tracking record stands for.
  struct Marked {
    const FunctionModel *Model;
    unsigned Block;
    unsigned Width;
    bool IsExit;
    /// For a value of a loop, the constant that it starts from, if any.
    Term Start = nullptr;
    /// Whether it names the address of a StackObject.
    bool IsObject = false;
  };

  /// May add reads of variables to a function that has just been modelled.
  using Preparer = llvm::function_ref<void(Entry &, SourceSites &)>;

  /// The three steps, in the order of the pipeline.
  void readSources(llvm::Module &M, bool IsPreLink, Preparer Prepare);
  void markJoins(llvm::Module &M);
  void readMarkers(llvm::Module &M, llvm::FunctionAnalysisManager &Analyses);

  /// Takes over a model whose symbols have tracking records.
  void add(std::unique_ptr<Entry> Function);

  const Marked *markedBy(const llvm::DILocalVariable *Marker) const {
    auto It = Markers.find(Marker);
    return It == Markers.end() ? nullptr : &It->second;
  }
  /// Whether the model has \p Variable in slices, and its records serve as no
  /// tracking record.
  bool ignoresRecordsOf(const llvm::DILocalVariable *Variable) const {
    return Ignored.contains(Variable);
  }
  bool models(const llvm::DILocalVariable *Variable) const {
    return ignoresRecordsOf(Variable) || markedBy(Variable);
  }
  bool isMemoryVariable(const llvm::DILocalVariable *Variable) const {
    return MemoryVariables.contains(Variable);
  }

  /// Whether \p Variable is shown only where the model resolves it.
  bool distrustsRecordsOf(const llvm::DILocalVariable *Variable) const {
    return isMemoryVariable(Variable) || HiddenVariables.contains(Variable);
  }

  /// What is known of the optimized \p F, if anything is.
  const OptimizedFunction *optimized(const llvm::Function &F) const {
    auto It = Results.find(&F);
    return It == Results.end() ? nullptr : It->second.second.get();
  }
  /// Hands over what is known of the optimized \p F, if anything is.
  std::unique_ptr<OptimizedFunction> takeOptimized(const llvm::Function &F);

  /// The variables that bitcode format 1 left to LLVM's records. They are not
  /// shown.
  llvm::DenseSet<const llvm::DILocalVariable *> HiddenVariables;

private:
  void indexMarkers(const FunctionModel &Model);
  static void findDroppedParameters(Entry &Function,
                                    const OptimizedFunction &Code);

  llvm::DenseMap<const llvm::DILocalVariable *, Marked> Markers;
  llvm::DenseSet<const llvm::DILocalVariable *> Ignored, MemoryVariables;
  /// With a handle that tells whether the function still is the same one.
  llvm::DenseMap<const llvm::Function *,
                 std::pair<llvm::WeakVH, std::unique_ptr<OptimizedFunction>>>
      Results;
};

} // namespace salvor

#endif // SALVOR_LIB_EQUIVALENCE_TRACKEDMODULE_H
