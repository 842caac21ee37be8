//===- LocationSolver.cpp - Expressing a term at a position ---------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Rewrites a term until a debugger can read all its leaves. For each subterm
// it tries, in this order:
//
//   a place that holds it          x            rbx
//   its operation, recomputed      x * 2        rbx * 2
//   cancelling part of a sum       b + 8 * i    b + r14 - a, as r14 = a + 8 * i
//   an equation, inverted          x            r15 - 5, as r15 = x + 5
//   memory that has not changed    load(p)      *r12
//
// Equations come from places, from stores and from the branches that lead to
// the position. Entry values are tried only after all of that has failed,
// because they depend on what the caller can still tell.
//
// An answer comes with the position up to which it stands, so the cost is one
// query for each range that is written. A query gives up after MaxSteps.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/LocationSolver/LocationSolver.h"
#include "CodeGen/Analysis/MachineSymbols.h"
#include "salvor/Term/Invert.h"
#include "llvm/IR/GlobalValue.h"

using namespace llvm;

namespace salvor {

constexpr unsigned MaxSteps = 96;
constexpr unsigned MaxDepth = 14;
constexpr unsigned MaxCheckedSize = 1024;
/// Once a function has used its share of steps, queries give up sooner.
constexpr unsigned BaseShare = 4000, SharePerInstruction = 24;
constexpr unsigned MaxStepsBeyondShare = 16;
/// After this many times its share of steps and equations, a function gets only
/// the values that need no equation.
constexpr unsigned MaxShares = 8;
/// Cancelling takes time in the square of a sum's length.
constexpr unsigned MaxAddendsToCancel = 5;

LocationSolver::LocationSolver(MachineValueTable &Machine)
    : Machine(Machine), Layout(Machine.places()), Terms(Machine.terms()),
      Index(Machine), Liveness(Machine) {
  const Function &F = Machine.code().function().getFunction();
  const Target &Processor = Machine.target();
  for (auto [A, Where] : zip(F.args(), Processor.argumentPlaces(F)))
    if (Where.Register != NoLocation && Layout.addressWidth() == 64 &&
        F.getDataLayout().getTypeSizeInBits(A.getType()) <= 32)
      PassedWidths[Processor.registers()[Where.Register].DwarfNumber] = 32;
}

/// A call site gives a 32-bit argument zero-extended, though the upper half of
/// its register is arbitrary. Returns whether the low \p DemandedWidth bits of
/// \p T are independent of such halves.
bool LocationSolver::readsOnlyPassedBits(Term T, unsigned DemandedWidth) const {
  if (T->is(Op::EntryValue))
    return DemandedWidth <= PassedWidths.lookup_or(T->payload(), T->width());
  bool PreservesLowBits = is_contained(
      {Op::Trunc, Op::Add, Op::Mul, Op::And, Op::Or, Op::Xor, Op::Select},
      T->op());
  if (T->is(Op::LShr) && T->operand(1)->is(Op::Constant))
    return readsOnlyPassedBits(
        T->operand(0),
        std::min<uint64_t>(T->width(),
                           DemandedWidth + T->operand(1)->payload()));
  return all_of(T->operands(), [&](Term Operand) {
    return readsOnlyPassedBits(
        Operand, PreservesLowBits ? std::min(DemandedWidth, Operand->width())
                                  : Operand->width());
  });
}

Located LocationSolver::locate(Term T, Position Where) {
  if (!T || T->is(Op::Constant))
    return {T};
  auto [It, IsNew] = Answers.try_emplace(T);
  auto &[Since, Answer] = It->second;
  if (IsNew || Where < Since || Where >= Answer.Until) {
    Since = At = Where;
    Answer = search(T);
  }
  return Answer;
}

Term LocationSolver::follow(const SSAVariable &Copies, unsigned Width) {
  Followed.push_back(&Copies);
  return makeAnchor(Terms, Origin::Copied, Width, Followed.size() - 1);
}

size_t LocationSolver::share() const {
  return BaseShare +
         (SharePerInstruction * Machine.code().instructions().size());
}

bool LocationSolver::isExhausted() const {
  return AllSteps + AllEquations > MaxShares * share();
}

bool LocationSolver::allows(Certainty Grade) {
  Wanted |= 1U << static_cast<unsigned>(Grade);
  return Grade <= Allowed;
}

Located LocationSolver::search(Term T) {
  Retry = Never;
  Wanted = 1;
  for (Certainty Grade :
       {Certainty::Sure, Certainty::NeedsCaller, Certainty::NeedsLuck}) {
    if (!(Wanted >> static_cast<unsigned>(Grade) & 1))
      continue;
    Allowed = Grade;
    Steps = 0;
    Solved.clear();
    Located Result = solve(T, 0);
    if (!Result.Value)
      continue;
    if (Grade == Certainty::Sure)
      return Result;
    // No larger term can be lowered.
    if (Result.Value->size() <= MaxCheckedSize &&
        !readsOnlyPassedBits(Result.Value, T->width()))
      continue;
    HasUsedEntryValues |=
        Machine.stayAt(Layout.frame(), At)->Content != nullptr;
    return {Result.Value, std::min(Result.Until, Retry), Grade};
  }
  return {nullptr, Retry};
}

Located LocationSolver::solve(Term T, unsigned Depth) {
  if (!T || T->is(Op::Constant) || T->is(Op::Register))
    return {T};
  // The entry stays unknown while it is being solved, which breaks cycles.
  auto [It, IsNew] = Solved.try_emplace(T);
  if (!IsNew)
    return It->second;
  bool IsBeyondShare = ++AllSteps > share();
  if (Depth > MaxDepth ||
      ++Steps > (IsBeyondShare ? MaxStepsBeyondShare : MaxSteps))
    return {};
  Located Result = solveAfresh(T, Depth + 1);
  if (!Result.Value)
    Retry = std::min(
        {Retry, Index.nextArrival(T, At), Index.nextArrival(coreOf(T), At)});
  return Solved[T] = Result;
}

Located LocationSolver::solveUsing(Term T, const Equation &E, unsigned Depth) {
  Located Result = solve(T, Depth);
  return {Result.Value, std::min(Result.Until, E.Until)};
}

/// Of the locations that hold \p T, the one that keeps it longest. With
/// \p PrefersLive, one that the program still reads comes first, since only
/// that can be writable.
Located LocationSolver::findHolder(Term T, bool PrefersLive) {
  MachineLocation Best = NoLocation;
  Position Until = 0;
  bool IsBestLive = false;
  for (MachineLocation P : Index.placesOf(coreOf(T))) {
    const MachineValueTable::Stay *Stay = Machine.stayAt(P, At);
    if (P == Layout.memory() || Terms.trunc(Stay->Content, T->width()) != T)
      continue;
    Position LiveEnd = PrefersLive ? Liveness.getLiveEnd(P, At) : 0;
    bool IsLive = LiveEnd != 0;
    Position End = IsLive ? std::min(LiveEnd, Stay[1].Begin) : Stay[1].Begin;
    if (std::pair(IsLive, End) > std::pair(IsBestLive, Until)) {
      Best = P;
      Until = End;
      IsBestLive = IsLive;
    }
  }
  if (Best == NoLocation)
    return {};
  if (Best == Layout.frame())
    return {T, Until};
  Term Reading = Layout.read(Best, T->width());
  if (Best < Layout.firstSlot())
    return {Reading, Until};
  Located Slot = solveOperands(Reading, 0);
  return {Slot.Value, std::min(Slot.Until, Until)};
}

Located LocationSolver::solveAfresh(Term T, unsigned Depth) {
  if (Located Held = findHolder(T, Depth == 1); Held.Value)
    return Held;
  // A constant or a place that is said to equal it beats computing it.
  for (const Equation &E : factsOf(T)) {
    Located Held = E.Value->is(Op::Constant) ? Located{E.Value} : Located();
    if (E.Whole == T && !Held.Value)
      Held = findHolder(E.Value, Depth == 1);
    if (E.Whole == T && !Held.Value && E.Value->is(Op::ZExt)) {
      Held = findHolder(E.Value->operand(0), false);
      Held.Value = Terms.zext(Held.Value, T->width());
    }
    if (E.Whole == T && Held.Value)
      return {Held.Value, std::min(Held.Until, E.Until)};
  }
  bool IsSum = T->width() <= 64 && (T->is(Op::Add) || T->is(Op::Mul));
  Located Result = T->isOpaque()       ? solveLeaf(T, Depth)
                   : IsSum             ? solveSum(T, Depth)
                   : T->is(Op::Select) ? solveSelect(T, Depth)
                                       : solveOperands(T, Depth);
  if (Result.Value)
    return Result;
  Term Core = coreOf(T);
  for (const Equation &E : equationsOf(Core)) {
    Term Low = Terms.trunc(E.Whole, T->width()) == T
                   ? E.Value
                   : invert(Terms, E.Whole, E.Value, Core);
    Result = solveUsing(Terms.trunc(Low, T->width()), E, Depth);
    if (Result.Value)
      return Result;
  }
  if (T->is(Op::Load) && T->operands().size() == 2)
    return solveLoad(T, Depth);
  // The low bits of these depend only on the low bits of their operands.
  if (Core != T && is_contained({Op::Mul, Op::And, Op::Or, Op::Xor, Op::Select},
                                Core->op())) {
    SmallVector<Term, 3> Narrow;
    for (Term Operand : Core->operands())
      Narrow.push_back(
          Terms.zext(Operand, std::min(Operand->width(), T->width())));
    return solve(Terms.rebuild(Core, Narrow), Depth);
  }
  return {};
}

/// The linker resolves a reference from debug information without a dynamic
/// relocation, and does not keep a definition for its sake.
bool LocationSolver::isNameable(const GlobalValue &Global) const {
  return !Global.isDeclarationForLinker() && Global.isDSOLocal() &&
         isa<GlobalObject>(Global) && !isa<GlobalIFunc>(Global) &&
         !Global.use_empty() && !Global.getName().starts_with("llvm.");
}

Located LocationSolver::solveLeaf(Term T, unsigned Depth) {
  if (T->is(Op::Symbol))
    return {isNameable(*T->pointer<GlobalValue>()) ? T : nullptr};
  if (T->is(Op::EntryValue))
    return {!isUnavailable(T) && allows(Certainty::NeedsCaller) ? T : nullptr};
  if (hasOrigin(T, Origin::Copied)) {
    SSAVariable::Lookup Now =
        Followed[indexOfOrigin(T)]->lookUp(Machine.code().pointAt(At));
    Retry = std::min(Retry, before(Now.End));
    return solveUsing(Now.Value, {T, T, before(Now.End)}, Depth);
  }
  if (T->is(Op::Load) && T->operands().size() == 1)
    return solveOperands(T, Depth);
  return {};
}

Located LocationSolver::solveOperands(Term T, unsigned Depth) {
  SmallVector<Term, 3> Operands;
  Position Until = Never;
  for (Term Operand : T->operands()) {
    Located Part = solve(Operand, Depth);
    if (!Part.Value)
      return {};
    Until = std::min(Until, Part.Until);
    Operands.push_back(Part.Value);
  }
  return {Terms.rebuild(T, Operands), Until};
}

Located LocationSolver::solveSelect(Term T, unsigned Depth) {
  Located Condition = solve(T->operand(0), Depth);
  if (!Condition.Value)
    return {};
  if (Condition.Value->is(Op::Constant))
    return solveUsing(T->operand(Condition.Value->payload() ? 1 : 2),
                      {T, T, Condition.Until}, Depth);
  Located Arms[] = {solve(T->operand(1), Depth), solve(T->operand(2), Depth)};
  if (!Arms[0].Value && !Arms[1].Value)
    return {};
  for (auto [Arm, Meant] : zip(Arms, T->operands().drop_front())) {
    if (Arm.Value)
      continue;
    if (!allows(Certainty::NeedsLuck))
      return {};
    Arm = {unavailable(Terms, T->width(), uint64_t(Meant->id() + 1) << 32)};
  }
  return {Terms.select(Condition.Value, Arms[0].Value, Arms[1].Value),
          std::min({Condition.Until, Arms[0].Until, Arms[1].Until})};
}

Located LocationSolver::solveSum(Term T, unsigned Depth) {
  Sum Whole(T);
  if (Whole.factorOf(T))
    return solveOperands(T, Depth);
  Sum Result(Terms.constant(T->width(), Whole.Offset));
  Position Until = Never;
  for (auto [Atom, Factor] : Whole.Addends) {
    if (Located Part = solve(Atom, Depth); Part.Value) {
      Result.add(Part.Value, Factor);
      Until = std::min(Until, Part.Until);
      continue;
    }
    if (Whole.Addends.size() > MaxAddendsToCancel)
      return {};
    for (const Equation &E : equationsOf(coreOf(Atom)))
      if (Located Rest =
              solveUsing(cancel(Terms, E.Whole, E.Value, T, Atom), E, Depth);
          Rest.Value)
        return Rest;
    return {};
  }
  return {Terms.sum(Result), Until};
}

Located LocationSolver::solveLoad(Term T, unsigned Depth) {
  const MachineValueTable::Stay *Now = Machine.stayAt(Layout.memory(), At);
  if (!Machine.memory().stillHolds(Now->Content, T)) {
    Retry = std::min(Retry, Index.nextArrival(T->operand(1), At));
    return {};
  }
  return solveUsing(Terms.load(T->width(), T->operand(0)), {T, T, Now[1].Begin},
                    Depth);
}

/// Adds the recent stores that hold \p Part and have not been overwritten.
void LocationSolver::addStoredCopies(Term Part, Equations &Out) {
  const MachineValueTable::Stay *Now = Machine.stayAt(Layout.memory(), At);
  Term Store = Now->Content;
  for (unsigned Step = 0;
       Step < MaxStoresSkipped && hasOrigin(Store, Origin::Store);
       ++Step, Store = Store->operand(0)) {
    Term Value = Store->operand(2);
    bool HoldsPart = Value == Part;
    forEachInvertiblePart(Value, [&](Term T) { HoldsPart |= T == Part; });
    if (HoldsPart && Machine.memory().stillHolds(Now->Content, Store))
      Out.push_back(
          {Value, Terms.load(Value->width(), Store->operand(1)), Now[1].Begin});
  }
}

LocationSolver::Equations LocationSolver::factsOf(Term Part) {
  Equations Result;
  const Code &Function = Machine.code();
  unsigned Block = Function.pointAt(At).Block;
  Position BlockEnd = before(Function.block(Block).End);
  for (const ValueAvailabilityIndex::Fact &F : Index.factsOf(Part)) {
    if (Function.dominates(F.Block, Block))
      Result.push_back({F.Whole, F.Value, F.Block ? BlockEnd : Never});
    else
      Retry = std::min(Retry, BlockEnd);
  }
  return Result;
}

LocationSolver::Equations LocationSolver::equationsOf(Term Part) {
  if (isExhausted())
    return {};
  Equations Result;
  bool IsStored = false;
  for (MachineLocation P : Index.placesOf(Part)) {
    const MachineValueTable::Stay *Stay = Machine.stayAt(P, At);
    if (P == Layout.memory())
      IsStored = true;
    else if (Term Whole = Stay->Content; Whole && P != Layout.frame())
      Result.push_back({Whole, Layout.read(P, Whole->width()), Stay[1].Begin});
  }
  sort(Result, [](const Equation &A, const Equation &B) {
    return std::pair(A.Until, B.Value->id()) >
           std::pair(B.Until, A.Value->id());
  });

  append_range(Result, factsOf(Part));
  if (IsStored)
    addStoredCopies(Part, Result);
  AllEquations += Result.size();
  return Result;
}

} // namespace salvor
