//===- ClosedForms.h - Terms for the joins and loops of source --*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_SOURCEMODEL_CLOSEDFORMS_H
#define SALVOR_LIB_SOURCEMODEL_CLOSEDFORMS_H

#include "SourceModel/FunctionModel.h"

namespace salvor {

/// Loops are assumed to run fewer than 2^48 iterations, which would take days.
constexpr unsigned MaxIterationBits = 48;

/// A value that is Start + Step * K in iteration K of a loop, counting from 0.
struct AddRecurrence {
  Term Start = nullptr, Step = nullptr;
  /// Whether it is known not to wrap as a signed number.
  bool NeverWraps = false;

  explicit operator bool() const { return Start && Step; }
  Term at(TermContext &Terms, Term Iteration) const {
    return Terms.add(Start, Terms.binary(Op::Mul, Step,
                                         Terms.zext(Iteration, Step->width())));
  }
};

/// How a loop ends: after Count iterations if Runs, and else in the first.
struct TripCount {
  Term Runs = nullptr, Count = nullptr;
};

/// Derives terms for the joins of one source function, when first asked.
class ClosedForms {
public:
  explicit ClosedForms(const FunctionModel &Model)
      : Model(Model), Flow(Model.Flow), Terms(Model.Terms) {}

  /// The join \p T, which is not at a loop header, as a select on the branches
  /// that lead to it. An arm that has no term is undefined.
  Term gateOf(Term T);

  /// \p T as a progression in the loop \p Header.
  AddRecurrence progressionOf(Term T, unsigned Header);

  /// The joins at \p Header that are progressions with a constant step.
  llvm::ArrayRef<Term> countersOf(unsigned Header);

  /// The value of the join \p T at a loop header in iteration \p K, which has
  /// 64 bits. Apart from \p K, it uses only anchors from before the loop.
  Term valueInIteration(Term T, Term K);

  /// The last value of that join, given that control has left the loop and has
  /// reached \p Block.
  Term valueAfterLoop(Term T, unsigned Block);

  /// Whether the number of iterations is known for some exit of \p Header.
  bool isCounted(unsigned Header) { return !exitsOf(Header).empty(); }

  /// Stands for the iteration in valueInIteration(), to be replaced later.
  Term someIteration() { return Terms.opaque(Op::Register, 64); }

private:
  struct Exit {
    unsigned Target;
    TripCount Trips = {};
    /// The blocks that it leads to without running the loop again.
    llvm::BitVector Reaches = {};
  };

  bool isInvariant(Term T, unsigned Header) const;
  AddRecurrence progressionOfJoin(Term T, unsigned Header);
  Term inIteration(Term T, unsigned Header, Term K, unsigned Block,
                   unsigned Depth);
  Term previousValue(Term T);
  TripCount lastIteration(unsigned Header, unsigned Block);
  TripCount countExit(unsigned Header, unsigned From, unsigned Side);
  TripCount countWhile(Term Condition, unsigned Header);
  llvm::SmallVector<Exit, 1> findExits(unsigned Header);
  llvm::ArrayRef<Exit> exitsOf(unsigned Header);

  const FunctionModel &Model;
  const Graph &Flow;
  TermContext &Terms;
  llvm::DenseMap<Term, Term> Gates, Previous;
  llvm::DenseMap<std::pair<Term, Term>, Term> LastValues;
  llvm::DenseMap<Term, AddRecurrence> Progressions;
  llvm::DenseMap<unsigned, llvm::SmallVector<Exit, 1>> Exits;
  std::optional<llvm::DenseMap<unsigned, llvm::SmallVector<Term, 2>>> Counters;
};

} // namespace salvor

#endif // SALVOR_LIB_SOURCEMODEL_CLOSEDFORMS_H
