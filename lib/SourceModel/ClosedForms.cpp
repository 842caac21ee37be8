//===- ClosedForms.cpp - Terms for the joins and loops of source ----------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//   if (c) x = a; else x = b;            x is c ? a : b
//   for (i = 0; i < n; i++) t += 3;      t is t0 + 3 * K, and after the loop
//                                        K is 0 < n ? n : 0
//
//===----------------------------------------------------------------------===//

#include "SourceModel/ClosedForms.h"
#include "Analysis/GatingFunction.h"
#include "salvor/Dwarf/Expression.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace salvor {

constexpr unsigned MaxExits = 16;
/// How many joins and selects deep an earlier iteration is worked out.
constexpr unsigned MaxNesting = 8;

Term ClosedForms::gateOf(Term T) {
  if (auto It = Gates.find(T); It != Gates.end())
    return It->second;
  const SourceSymbol &Join = Model.getSymbol(T);
  auto GetCondition = [&](unsigned Block, unsigned Successor) {
    const SourceBranch &Branch = Model.Branches[Block];
    return Branch.Condition
               ? Terms.binary(Op::Eq, Branch.Condition, Branch.Cases[Successor])
               : nullptr;
  };
  Term Result = buildGatingFunction(
      Terms, Flow, Join.At.Block,
      {[&](unsigned From) { return Model.valueOnEdge(Join, From); },
       GetCondition, [&](Term Value) { return Model.isUndefined(Value); }});
  return Gates[T] = Result;
}

bool ClosedForms::isInvariant(Term T, unsigned Header) const {
  return T && !anySubterm(T, [&](Term Part) {
           return Part->is(Op::Anchor) &&
                  Flow.loopContains(Header, Model.getSymbol(Part).At.Block);
         });
}

AddRecurrence ClosedForms::progressionOfJoin(Term T, unsigned Header) {
  if (auto It = Progressions.find(T); It != Progressions.end())
    return It->second;
  std::optional<Term> Values[2];
  for (unsigned From : Flow.block(Header).Predecessors) {
    Term Value = Model.valueOnEdge(Model.getSymbol(T), From);
    std::optional<Term> &Common = Values[Flow.isBackEdge(From, Header)];
    Common = Common.value_or(Value) == Value ? Value : nullptr;
  }
  Term Next = *Values[1];
  Term Step = T->width() <= 64 ? Terms.sub(Next, T) : nullptr;
  AddRecurrence Result;
  if (isInvariant(Step, Header) && !Model.isUndefined(*Values[0]))
    Result = {*Values[0], Step, Model.NeverWrap.contains(Next)};
  return Progressions[T] = Result;
}

AddRecurrence ClosedForms::progressionOf(Term T, unsigned Header) {
  if (!T || T->width() > 64)
    return {};
  if (T->is(Op::Anchor) && Model.getSymbol(T).What == SourceSymbol::Join &&
      Model.getSymbol(T).At.Block == Header)
    return progressionOfJoin(T, Header);
  if (isInvariant(T, Header))
    return {T, Terms.constant(T->width(), 0), true};
  if (T->is(Op::SExt)) {
    AddRecurrence Narrow = progressionOf(T->operand(0), Header);
    if (!Narrow.NeverWraps)
      return {};
    return {Terms.sext(Narrow.Start, T->width()),
            Terms.sext(Narrow.Step, T->width()), true};
  }
  Sum Whole(T);
  if (Whole.factorOf(T))
    return {};
  AddRecurrence Result{Terms.constant(T->width(), Whole.Offset),
                       Terms.constant(T->width(), 0),
                       Model.NeverWrap.contains(T)};
  for (auto [Atom, Factor] : Whole.Addends) {
    AddRecurrence Part = progressionOf(Atom, Header);
    Result.Start =
        Terms.add(Result.Start, Terms.binary(Op::Mul, Part.Start, Factor));
    Result.Step =
        Terms.add(Result.Step, Terms.binary(Op::Mul, Part.Step, Factor));
  }
  return Result;
}

ArrayRef<Term> ClosedForms::countersOf(unsigned Header) {
  if (!Counters) {
    Counters.emplace();
    for (auto [Index, A] : enumerate(Model.Anchors)) {
      if (A.What != SourceSymbol::Join || !Flow.isHeader(A.At.Block))
        continue;
      Term T = Model.anchor(Index);
      AddRecurrence P = progressionOfJoin(T, A.At.Block);
      if (P && P.Step->is(Op::Constant) && !P.Step->isConstant(0))
        (*Counters)[A.At.Block].push_back(T);
    }
  }
  auto It = Counters->find(Header);
  return It == Counters->end() ? ArrayRef<Term>() : It->second;
}

/// The first iteration in which \p Condition fails.
TripCount ClosedForms::countWhile(Term Condition, unsigned Header) {
  bool IsNegated =
      Condition->is(Op::Xor) && Condition->operand(1)->isConstant(1);
  Term Test = IsNegated ? Condition->operand(0) : Condition;
  if (!Test->is(Op::SLt) && !Test->is(Op::ULt) &&
      !(Test->is(Op::Eq) && IsNegated))
    return {};
  // The loop goes on while Low < High, Low <= High or Low != High.
  AddRecurrence Low = progressionOf(Test->operand(IsNegated), Header);
  AddRecurrence High = progressionOf(Test->operand(!IsNegated), Header);
  if (!Low || !High || Low.Step->isConstant(0) == High.Step->isConstant(0))
    return {};
  Term Closing = Terms.sub(Low.Step, High.Step);
  if (!Closing->is(Op::Constant))
    return {};
  int64_t Speed = SignExtend64(Closing->payload(), Closing->width());
  Term Distance = Terms.sub(High.Start, Low.Start);
  if (Test->is(Op::Eq) && Speed < 0) {
    Speed = -Speed;
    Distance = Terms.neg(Distance);
  }
  // A longer stride could jump the bound and wrap, which pointers never do.
  bool CannotJump = Speed == 1 || Closing->width() == 64 ||
                    (Test->is(Op::SLt) && Low.NeverWraps && High.NeverWraps);
  if (Speed <= 0 || !CannotJump)
    return {};
  if (Test->is(Op::Eq))
    return {Terms.constant(1, 1), Terms.binary(Op::UDiv, Distance, Speed)};
  if (IsNegated)
    return {
        Terms.bitNot(Terms.binary(Test->op(), High.Start, Low.Start)),
        Terms.add(Terms.zext(Terms.binary(Op::UDiv, Distance, Speed), 64), 1)};
  return {Terms.binary(Test->op(), Low.Start, High.Start),
          Terms.add(Terms.binary(Op::UDiv, Terms.add(Distance, -1), Speed), 1)};
}

/// When \p Header is left by successor \p Side of \p From, if that is tested in
/// every iteration.
TripCount ClosedForms::countExit(unsigned Header, unsigned From,
                                 unsigned Side) {
  const SourceBranch &Branch = Model.Branches[From];
  if (Flow.block(From).Loop != Header || !Branch.Condition ||
      Flow.block(From).Successors.size() != 2 ||
      any_of(Flow.block(Header).Predecessors, [&](unsigned Latch) {
        return Flow.isBackEdge(Latch, Header) && !Flow.dominates(From, Latch);
      }))
    return {};
  Term First = Terms.binary(Op::Eq, Branch.Condition, Branch.Cases[0]);
  return countWhile(Side ? First : Terms.bitNot(First), Header);
}

SmallVector<ClosedForms::Exit, 1> ClosedForms::findExits(unsigned Header) {
  SmallVector<Exit, 1> Result;
  SmallSetVector<unsigned, 16> Body;
  Body.insert(Header);
  for (unsigned Next = 0; Next < Body.size(); ++Next) {
    for (auto [Side, To] : enumerate(Flow.block(Body[Next]).Successors)) {
      if (Flow.loopContains(Header, To))
        Body.insert(To);
      else
        Result.push_back({To, countExit(Header, Body[Next], Side)});
    }
  }
  if (Result.size() > MaxExits ||
      none_of(Result, [](const Exit &E) { return E.Trips.Count; }))
    return {};
  // With one exit, there is nothing to tell apart.
  for (Exit &E : MutableArrayRef(Result).drop_front(Result.size() == 1)) {
    E.Reaches.resize(Flow.blocks().size());
    for (SmallVector<unsigned, 16> Pending{E.Target}; !Pending.empty();) {
      unsigned Block = Pending.pop_back_val();
      if (Block != Header && !E.Reaches[Block]) {
        E.Reaches.set(Block);
        append_range(Pending, Flow.block(Block).Successors);
      }
    }
  }
  return Result;
}

ArrayRef<ClosedForms::Exit> ClosedForms::exitsOf(unsigned Header) {
  if (!Flow.isReducible())
    return {};
  auto It = Exits.find(Header);
  if (It == Exits.end())
    It = Exits.try_emplace(Header, findExits(Header)).first;
  return It->second;
}

/// The last iteration of \p Header, given that control has reached \p Block.
TripCount ClosedForms::lastIteration(unsigned Header, unsigned Block) {
  ArrayRef<Exit> All = exitsOf(Header);
  auto Possible = make_filter_range(All, [&](const Exit &E) {
    return E.Reaches.empty() || E.Reaches[Block];
  });
  return hasSingleElement(Possible) ? Possible.begin()->Trips : TripCount();
}

/// What \p T was at \p Block in iteration \p K of \p Header.
Term ClosedForms::inIteration(Term T, unsigned Header, Term K, unsigned Block,
                              unsigned Depth) {
  if (!Depth)
    return nullptr;
  return Terms.rewrite(T, [&](Term Part) -> std::optional<Term> {
    if (Part->is(Op::Select)) {
      // One arm is better than none.
      Term Sides[3];
      for (auto [Side, Operand] : zip(Sides, Part->operands())) {
        Side = inIteration(Operand, Header, K, Block, Depth - 1);
        if (!Side && &Side != Sides)
          Side = unavailable(Terms, Operand->width(), Operand->id());
      }
      return Terms.select(Sides[0], Sides[1], Sides[2]);
    }
    if (!Part->is(Op::Anchor))
      return std::nullopt;
    const SourceSymbol &A = Model.getSymbol(Part);
    if (!Flow.loopContains(Header, A.At.Block))
      return Part;
    if (A.What != SourceSymbol::Join)
      return nullptr;
    if (A.At.Block == Header) {
      AddRecurrence P = progressionOfJoin(Part, Header);
      return P ? P.at(Terms, K) : nullptr;
    }
    return inIteration(Flow.isHeader(A.At.Block) ? valueAfterLoop(Part, Block)
                                                 : gateOf(Part),
                       Header, K, Block, Depth - 1);
  });
}

/// The join \p T, as what the iteration before someIteration() left in it.
Term ClosedForms::previousValue(Term T) {
  if (auto It = Previous.find(T); It != Previous.end())
    return It->second;
  const SourceSymbol &A = Model.getSymbol(T);
  ArrayRef<unsigned> From = Flow.block(A.At.Block).Predecessors;
  Term Result = nullptr;
  if (From.size() == 2)
    Result = inIteration(Model.valueOnEdge(A, From[1]), A.At.Block,
                         Terms.add(someIteration(), -1), From[1], MaxNesting);
  return Previous[T] =
             Result && Result->size() <= MaxGateSize ? Result : nullptr;
}

Term ClosedForms::valueInIteration(Term T, Term K) {
  const SourceSymbol &A = Model.getSymbol(T);
  if (AddRecurrence P = progressionOfJoin(T, A.At.Block))
    return P.at(Terms, K);
  Term Later = K ? Terms.rewrite(previousValue(T),
                                 [&](Term Part) {
                                   return Part == someIteration()
                                              ? std::optional(K)
                                              : std::nullopt;
                                 })
                 : nullptr;
  Term First = Model.valueOnEdge(A, Flow.block(A.At.Block).Predecessors[0]);
  if (!Later || Model.isUndefined(First))
    return Later;
  return Terms.select(Terms.binary(Op::Eq, K, uint64_t(0)), First, Later);
}

Term ClosedForms::valueAfterLoop(Term T, unsigned Block) {
  const SourceSymbol &A = Model.getSymbol(T);
  TripCount Trips = lastIteration(A.At.Block, Block);
  if (!Trips.Runs || !Trips.Count)
    return nullptr;
  if (auto It = LastValues.find({T, Trips.Count}); It != LastValues.end())
    return It->second;
  Term Count = Terms.zext(Trips.Count, 64);
  Term First = Model.valueOnEdge(A, Flow.block(A.At.Block).Predecessors[0]);
  Term Last = valueInIteration(T, Count);
  // A loop that has a test to pass first does go round.
  if (Last && Last->is(Op::Select) && Last->operand(1) == First &&
      Last->operand(0) == Terms.binary(Op::Eq, Count, uint64_t(0)) &&
      !Trips.Runs->is(Op::Constant))
    Last = Last->operand(2);
  if (Last && !Model.isUndefined(First))
    Last = Terms.select(Trips.Runs, Last, First);
  return LastValues[{T, Trips.Count}] = Last;
}

} // namespace salvor
