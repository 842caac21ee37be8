//===- SymbolResolver.h - Source terms at run time --------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_EQUIVALENCE_SYMBOLRESOLVER_H
#define SALVOR_LIB_EQUIVALENCE_SYMBOLRESOLVER_H

#include "Equivalence/TrackedModule.h"

namespace salvor {

class MemoryResolver;

/// What a value rests on, from the most certain to the least.
enum class Provenance : uint8_t {
  /// The source model alone.
  Derived,
  /// A home that the source's writes have been matched with.
  StackSlot,
  TrackingRecord,
  LLVMRecord,
};

constexpr unsigned ProvenanceCount =
    std::to_underlying(Provenance::LLVMRecord) + 1;

/// Two terms for one value. There is a second only if there is a first.
struct ResolvedValue {
  Term First = nullptr, Second = nullptr;
  /// That of First.
  Provenance Origin = Provenance::Derived;

  bool operator==(const ResolvedValue &Other) const {
    return First == Other.First && Second == Other.Second;
  }
  ResolvedValue getFirst() const { return {First, nullptr, Origin}; }
  /// The same bits of both terms.
  ResolvedValue extract(TermContext &Terms, unsigned Offset,
                        unsigned Width) const {
    return ResolvedValue{Terms.extract(First, Offset, Width), nullptr, Origin}
        .orElse({Terms.extract(Second, Offset, Width), nullptr, Origin});
  }
  /// These terms, followed by those of \p Other if there is room.
  ResolvedValue orElse(ResolvedValue Other) const {
    if (!First)
      return Other;
    return {First,
            Second                 ? Second
            : Other.First != First ? Other.First
                                   : Other.Second,
            Origin};
  }
};

/// Names values in the terms of whoever runs the optimized code.
class Runtime {
public:
  virtual ~Runtime() = default;

  virtual TermContext &terms() = 0;
  /// For a block, how often the loop that it heads has gone round.
  virtual Term valueOf(const llvm::Value &V) = 0;
  /// Memory as it was when the function was entered.
  virtual Term loadOnEntry(Term Address, unsigned Width) = 0;
  /// Memory as it is now, if the current instruction hands it all to a callee.
  virtual Term loadAtCall(Term Address, unsigned Width) = 0;
};

/// One copy of a source function in the optimized function.
struct Frame {
  const llvm::DISubprogram *Subprogram;
  const llvm::DILocation *InlinedAt;
  /// Null if the function has no model.
  ModuleModel::Entry *Known;
  Frame *Caller;
  /// The caller's steps that may be the call.
  llvm::SmallVector<unsigned, 1> Calls = {};
  /// False for a call that is only imagined, to compute its result.
  bool HasMarkers = true;
  /// Where control is, or last was, in this frame.
  Point Now = {0, 0};
  /// The callee that control is in, if it is inlined.
  Frame *Callee = nullptr;

  struct Memo {
    unsigned Stamp = 0;
    ResolvedValue Value;
  };
  llvm::DenseMap<Term, Memo> Memos = llvm::DenseMap<Term, Memo>();
};

/// Replaces the anchors of source terms by what they are at a point of the
/// optimized function.
class SymbolResolver {
public:
  SymbolResolver(TrackedModule &Sources, const OptimizedFunction &Code,
                 Runtime &Target)
      : Sources(Sources), Code(Code), Target(Target), Terms(Target.terms()) {}

  Frame &frameOf(const llvm::DISubprogram *Subprogram,
                 const llvm::DILocation *InlinedAt);

  /// Says that control is at \p Step of \p Innermost, and at the instruction of
  /// the optimized function that has the location \p At, if that is known.
  /// Returns whether terms may now bind differently.
  bool moveTo(Frame &Innermost, unsigned Step, const llvm::DILocation *At,
              bool IsCall);

  /// \p T, a term of the model of \p F.
  ResolvedValue bind(Frame &F, Term T);

  /// \p T, a term of the optimized function.
  ResolvedValue bindOptimized(Term T);
  /// The \p Width bits at \p Address, a term of \p F, as the step at \p At has
  /// read them, if nothing has written memory before that or since.
  ResolvedValue resolveUnchangedMemory(Frame &F, Point At, Term Address,
                                       unsigned Width);
  /// The frame of \p Callee after \p Call of \p F has returned.
  Frame *getReturnedFrame(Frame &F, const SourceCall &Call,
                          ModuleModel::Entry &Callee);

  /// At least the low \p Width bits of the number of the latest iteration of
  /// the loop \p Header.
  ResolvedValue bindIteration(Frame &F, unsigned Header, unsigned Width);

  /// Lets loads from the function's objects be resolved.
  void setMemory(MemoryResolver &Resolver) { Memory = &Resolver; }

  /// Says what keeps \p T, which binds to nothing, from being bound. It is
  /// empty if there is no value yet.
  std::string explain(Frame &F, Term T);

  /// How many terms have been bound, as a measure of work.
  uint64_t work() const { return Work; }

private:
  ResolvedValue
  bindOperation(Term T, llvm::function_ref<ResolvedValue(Term)> BindOperand);
  ResolvedValue bindAnchor(Frame &F, Term T);
  ResolvedValue bindArgument(Frame &F, Term T);
  ResolvedValue bindCallResult(Frame &F, Term T);
  ResolvedValue bindLoad(Frame &F, Term T);
  ResolvedValue bindJoin(Frame &F, Term T);
  ResolvedValue bindLoopValue(Frame &F, Term T);
  unsigned loopFor(const Frame &F, unsigned Loop) const;
  Term countIterations(const Frame &F, unsigned Loop);
  Term getRecordValue(Frame &F, const SourceSymbol &A);
  Term getTrackedValue(Frame &F, const SourceSymbol &A);
  bool hasRunToEnd(Frame &F, unsigned Header);
  ResolvedValue readAfterLoop(Frame &F, Term T);
  Frame *findInlinedFrame(Frame &F, const SourceCall &Call,
                          const llvm::DISubprogram *Callee);
  Frame *calleeOf(Frame &F, const SourceCall &Call);
  bool isComputed(Term Optimized) const;

  TrackedModule &Sources;
  const OptimizedFunction &Code;
  Runtime &Target;
  TermContext &Terms;
  MemoryResolver *Memory = nullptr;
  std::deque<Frame> Frames;
  llvm::DenseMap<
      std::pair<const llvm::DISubprogram *, const llvm::DILocation *>, Frame *>
      Inlined;
  llvm::DenseMap<std::pair<Frame *, unsigned>, Frame *> Called;
  llvm::DenseMap<Term, ResolvedValue> Translated;
  /// The results of canDiffer().
  llvm::DenseMap<std::pair<Term, Term>, bool> Differences;

  const llvm::DILocation *Location = nullptr;
  std::optional<Point> Where;
  bool IsAtCall = false;
  unsigned Stamp = 1;
  unsigned Depth = 0;
  uint64_t Work = 0;
};

} // namespace salvor

#endif // SALVOR_LIB_EQUIVALENCE_SYMBOLRESOLVER_H
