//===- LocationSolver.h - Expressing a term at a position -------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_LOCATIONSOLVER_LOCATIONSOLVER_H
#define SALVOR_LIB_CODEGEN_LOCATIONSOLVER_LOCATIONSOLVER_H

#include "CodeGen/Analysis/LocationLiveness.h"
#include "CodeGen/LocationSolver/ValueAvailabilityIndex.h"

namespace salvor {

/// The term of which \p T is the low bits.
inline Term coreOf(Term T) { return T->is(Op::Trunc) ? T->operand(0) : T; }

/// How likely a debugger is to get a value from an expression, best first.
enum class Certainty : uint8_t {
  Sure,
  /// If the caller can still tell its arguments.
  NeedsCaller,
  /// If, moreover, a select takes the arm that is not lost.
  NeedsLuck,
};

/// A term over what a debugger can read, or unknown.
struct Located {
  Term Value = nullptr;
  /// The answer stands at all positions from the one asked about up to here.
  Position Until = Never;
  Certainty Grade = Certainty::Sure;
};

/// The one query that serves variables and call sites.
class LocationSolver {
public:
  explicit LocationSolver(MachineValueTable &Machine);

  Located locate(Term T, Position At);

  /// Where more that is known of the function can be noted, before any query.
  ValueAvailabilityIndex &sources() { return Index; }
  const LocationLiveness &getLiveness() const { return Liveness; }

  /// An anchor for what \p Copies holds, wherever that is asked.
  Term follow(const SSAVariable &Copies, unsigned Width);

  /// Whether an answer has needed an entry value, other than in a tail call.
  bool hasUsedEntryValues() const { return HasUsedEntryValues; }

  /// Whether the function has had all the work that it is allowed.
  bool isExhausted() const;

private:
  size_t share() const;
  /// Whole equals Value, which may need locating too, up to Until.
  struct Equation {
    Term Whole, Value;
    Position Until;
  };
  using Equations = llvm::SmallVector<Equation, 4>;

  Located search(Term T);
  Located solve(Term T, unsigned Depth);
  Located solveAfresh(Term T, unsigned Depth);
  Located solveUsing(Term T, const Equation &E, unsigned Depth);
  Located solveLeaf(Term T, unsigned Depth);
  Located solveOperands(Term T, unsigned Depth);
  Located solveSelect(Term T, unsigned Depth);
  bool allows(Certainty Grade);
  Located solveSum(Term T, unsigned Depth);
  Located solveLoad(Term T, unsigned Depth);
  Located findHolder(Term T, bool PrefersLive);
  bool readsOnlyPassedBits(Term T, unsigned DemandedWidth) const;
  Equations factsOf(Term Part);
  Equations equationsOf(Term Part);
  void addStoredCopies(Term Part, Equations &Out);
  bool isNameable(const llvm::GlobalValue &Global) const;

  MachineValueTable &Machine;
  const MachineLocations &Layout;
  TermContext &Terms;
  ValueAvailabilityIndex Index;
  LocationLiveness Liveness;
  /// For an argument register, by its DWARF number: how many bits its caller
  /// describes, if those are not all.
  llvm::SmallDenseMap<uint64_t, unsigned, 8> PassedWidths;
  /// The last answer for each term, and the position it was asked at.
  llvm::DenseMap<Term, std::pair<Position, Located>> Answers;

  std::vector<const SSAVariable *> Followed;
  bool HasUsedEntryValues = false;
  uint64_t AllSteps = 0, AllEquations = 0;

  // The state of one query.
  Position At = 0;
  /// The first position at which a step that failed might succeed.
  Position Retry = Never;
  Certainty Allowed = Certainty::Sure;
  /// The grades that would have let a failed step go on, as bits.
  unsigned Wanted = 0;
  unsigned Steps = 0;
  llvm::SmallDenseMap<Term, Located, 16> Solved;
};

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_LOCATIONSOLVER_LOCATIONSOLVER_H
