//===- Definitions.h - Reaching definitions of memory -----------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_EQUIVALENCE_DEFINITIONS_H
#define SALVOR_LIB_EQUIVALENCE_DEFINITIONS_H

#include "Analysis/SSAVariable.h"
#include <deque>

namespace salvor {

class DefinitionChain;

/// One version of a slice of memory, in the source or in the optimized code.
struct Definition {
  enum Kind : uint8_t {
    Undefined,
    /// The content of an argument's memory when the function is entered.
    Entry,
    Phi,
    /// A write or a call.
    Effect,
  };

  /// The event of an Entry.
  static constexpr unsigned EntryEvent = None - 1;

  Kind What;
  /// The point before the instruction.
  Point At;
  /// In the source, its event. In the optimized code, those that it may be.
  llvm::SmallVector<unsigned, 1> Events = {};
  /// Whether the content after it is independent of the version before it.
  bool IsStrong = true;
  /// Whether it is a call that does the same in the source and in the optimized
  /// code, wherever it is.
  bool IsTransparent = false;
  /// In the source: whether the optimized code does it each time.
  bool IsPreserved = false;
  /// In the optimized code: how many of Events it stands for together.
  unsigned RequiredMatches = 1;
  /// In the source: the slice's bits, counted from the address of the write.
  unsigned Offset = 0, Width = 0;
  /// In the optimized code: the value, if it is known.
  Term Value = nullptr;
  const DefinitionChain *Chain = nullptr;

  const Definition &getPrevious() const;
};

/// The versions of one slice in SSA form.
class DefinitionChain final : Joins {
public:
  /// \p Effects are in the order of their steps.
  DefinitionChain(const Graph &Flow, TermContext &Names,
                  Definition::Kind Initial,
                  llvm::MutableArrayRef<Definition> Effects);
  DefinitionChain(const DefinitionChain &) = delete;
  DefinitionChain &operator=(const DefinitionChain &) = delete;

  const Graph &getFlow() const { return Flow; }
  const Definition &getVersionAt(Point At) const;
  const Definition &getVersionOnExit(unsigned Block) const {
    return getVersionAt({Block, Flow.block(Block).End});
  }
  /// Whether a step in [Begin, End) defines a version.
  bool hasEffectIn(unsigned Begin, unsigned End) const;

private:
  TermContext &terms() const override { return Names; }
  Term name(unsigned Block) const override;
  Term add(Definition New) const;

  const Graph &Flow;
  TermContext &Names;
  mutable llvm::SmallVector<std::unique_ptr<Definition>, 4> Versions;
  mutable llvm::SmallDenseMap<unsigned, Term, 4> Phis;
  SSAVariable Current;
};

/// The number of loops that contain \p Block.
unsigned getLoopDepth(const Graph &Flow, unsigned Block);

/// The definitions other than phis that \p Version may be. There are none if
/// they are too many.
llvm::SmallVector<const Definition *, 4>
collectLeaves(const Definition &Version, bool SkipsTransparent = false);

/// Where two versions are compared.
struct VersionQuery {
  unsigned SourceBlock;
  unsigned OptimizedLoopDepth;
  /// Whether the optimized versions are debug records. Unlike a store, one may
  /// be executed on a path that lacks its assignment.
  bool IsRecord;
  /// For a copy in the source, the version that it copies, or null.
  llvm::function_ref<const Definition *(const Definition &)> GetOrigin;
};

/// Whether \p Source and \p Optimized are defined by the same events.
bool isSameVersion(const Definition &Source, const Definition &Optimized,
                   const VersionQuery &Query);

} // namespace salvor

#endif // SALVOR_LIB_EQUIVALENCE_DEFINITIONS_H
