//===- MemoryTimelines.h - Variables in memory ------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_LOCATIONS_MEMORYTIMELINES_H
#define SALVOR_LIB_CODEGEN_LOCATIONS_MEMORYTIMELINES_H

#include "CodeGen/Locations/SourceValues.h"
#include "CodeGen/Locations/StoreOrder.h"
#include "llvm/ADT/SetVector.h"

namespace salvor {

/// Adds the variables in memory, and the pointers to them, to SourceValues.
class MemoryTimelines {
public:
  MemoryTimelines(const Code &Function, const OptimizedFunction &Original,
                  TrackedModule &Sources, ModuleModel::Entry &Root,
                  SymbolResolver &Symbols, Runtime &Target,
                  SourceValues &Result);

  /// Returns whether memory may resolve differently at \p Instruction than at
  /// the one before it.
  bool moveTo(const SourcePosition &S, unsigned Instruction);

  void visitVariables(Frame &F, const llvm::DILocalScope *Scope, Position At);

  /// Replaces \p Value, by an implicit pointer if possible, if the bits \p Line
  /// of
  /// \p Variable, which are \p Source, point to memory that is stale or gone.
  /// Returns whether it has.
  bool redirectPointer(Frame &F, const llvm::DILocalVariable &Variable,
                       const Timeline &Line, Term Source, ResolvedValue &Value);

  /// Visits the unnamed objects that pointers have led to at \p At. If all
  /// frames have been visited there, the others lose their values.
  void visitTemporaries(Position At, bool HasVisitedAllFrames);

  uint64_t getWork() const { return Memory.getWork(); }

private:
  struct VisibleVariable {
    const MemoryVariable *Variable;
    /// An index into Result.Variables.
    unsigned Index;
    llvm::SmallVector<MemoryResolver::Part, 1> Parts;
  };

  const llvm::DILocalVariable *getTemporary(MemoryObject &Object);
  Term getImplicitPointer(MemoryResolver::Pointee To, const llvm::DIType *Type,
                          bool IsWhole);
  void addSpans(const llvm::DILocalVariable &Variable, Timeline &Line,
                const MemoryResolver::Part &P,
                MemoryResolver::PartValue Resolved, Position At);

  const Code &Function;
  TermContext &Terms;
  unsigned PointerWidth;
  MemoryResolver Memory;
  StoreOrder Stores;
  SourceValues &Result;
  llvm::DenseMap<std::pair<const Frame *, const llvm::DILocalScope *>,
                 llvm::SmallVector<VisibleVariable, 0>>
      Scopes;
  llvm::DenseMap<const MemoryObject *, const llvm::DILocalVariable *>
      Temporaries;
  /// Those that pointers lead to at this position, and those that have values.
  llvm::SmallSetVector<MemoryObject *, 4> Referenced, Live;
};

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_LOCATIONS_MEMORYTIMELINES_H
