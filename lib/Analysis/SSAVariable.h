//===- SSAVariable.h -  -----------------------------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_ANALYSIS_SSAVARIABLE_H
#define SALVOR_LIB_ANALYSIS_SSAVARIABLE_H

#include "Analysis/Graph.h"
#include "salvor/Term/Term.h"

namespace salvor {

struct Assignment {
  Point At;
  /// An unknown value ends the one before it.
  Term Value;
};

/// What the code offers to stand for different values where edges join.
class Joins {
public:
  virtual ~Joins() = default;

  virtual TermContext &terms() const = 0;
  /// What the code's own holders of values, such as registers or phis, hold on
  /// entry to \p Block, and on the edge that leads there.
  virtual llvm::ArrayRef<Term> heldOnEntry(unsigned /*Block*/) const {
    return {};
  }
  virtual llvm::ArrayRef<Term> heldOnEdge(unsigned /*From*/,
                                          unsigned /*To*/) const {
    return {};
  }
  /// A condition that holds whenever control takes the edge, if one is known.
  virtual Term edgeCondition(unsigned /*From*/, unsigned /*To*/) const {
    return nullptr;
  }
  /// An anchor that is by definition the value on entry to \p Block.
  virtual Term name(unsigned /*Block*/) const { return nullptr; }
};

/// Something that the code does not store, such as a variable, with the value
/// that its assignments give it everywhere else.
class SSAVariable {
public:
  struct Lookup {
    Term Value;
    /// The value lasts at least up to this step.
    unsigned End;
    /// The assignment that gave it. There is none after a join.
    const Assignment *Source;
  };

  SSAVariable() = default;
  /// \p Assignments are in the order of the steps, and have one width.
  SSAVariable(const Graph &Flow, llvm::SmallVector<Assignment, 2> Assignments,
              const Joins &Offers);

  llvm::ArrayRef<Assignment> assignments() const { return Assignments; }

  /// The value at \p At, after the assignments there.
  Lookup lookUp(Point At) const;
  Term valueAt(Point At) const { return lookUp(At).Value; }
  Term valueOnExit(unsigned Block) const {
    return valueOnExit(siteAbove(Block));
  }

private:
  friend class JoinResolver;

  /// A block with assignments, a join of different ones, or both.
  struct Site {
    unsigned Block;
    /// The nearest site that strictly dominates this one.
    unsigned Parent = None;
    unsigned FirstAssignment = 0, EndAssignment = 0;
    bool IsJoin = false;
    Term Joined = nullptr;

    bool assigns() const { return FirstAssignment != EndAssignment; }
  };

  void placeSites();
  const Site *siteAbove(unsigned Block) const;
  Term valueOnExit(const Site *S) const;

  const Graph *Flow = nullptr;
  llvm::SmallVector<Assignment, 2> Assignments;
  /// In preorder of the dominator tree.
  llvm::SmallVector<Site, 1> Sites;
};

} // namespace salvor

#endif // SALVOR_LIB_ANALYSIS_SSAVARIABLE_H
