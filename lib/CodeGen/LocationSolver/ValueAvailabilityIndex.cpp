//===- ValueAvailabilityIndex.cpp - Where a term could be recovered from --===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CodeGen/LocationSolver/ValueAvailabilityIndex.h"
#include "CodeGen/Analysis/Inductions.h"
#include "CodeGen/Analysis/MachineSymbols.h"
#include "salvor/Term/Invert.h"
#include <numeric>

using namespace llvm;

namespace salvor {

/// How many earlier states of memory a state is listed under.
constexpr unsigned MaxEarlierStates = 6;
/// How many branches are remembered for one term.
constexpr unsigned MaxFacts = 32;

/// Visits \p Content and the terms that it can help to recover.
static void forEachRecoverable(TermContext &Terms, Term Content,
                               function_ref<void(Term)> Visit) {
  Visit(Content);
  if (hasOrigin(Content, Origin::Store)) {
    if (!Content->operand(2)->is(Op::Constant))
      forEachRecoverable(Terms, Content->operand(2), Visit);
    for (unsigned Step = 0;
         Step < MaxEarlierStates && hasOrigin(Content, Origin::Store); ++Step)
      Visit(Content = Content->operand(0));
    return;
  }
  forEachInvertiblePart(Content, Visit);
  if (Content->width() > 32 && !Content->isOpaque())
    Visit(Terms.trunc(Content, 32));
}

ValueAvailabilityIndex::ValueAvailabilityIndex(const MachineValueTable &Machine)
    : Machine(Machine) {
  indexPlaces();
  for (auto [Index, B] : enumerate(Machine.code().blocks())) {
    if (B.Predecessors.size() == 1 && Index)
      addFacts(Index, Machine.edgeCondition(B.Predecessors[0], Index));
    if (!Machine.code().isHeader(Index))
      continue;
    Inductions Loop(Machine, Index);
    Counts[Index] = Loop.Count;
    for (auto [Now, Form] : Loop.Forms)
      equate(Now, Form, Index);
  }
}

void ValueAvailabilityIndex::indexPlaces() {
  const MachineLocations &Layout = Machine.places();
  TermContext &Terms = Machine.terms();
  std::vector<std::pair<unsigned, Arrival>> Found;
  for (MachineLocation P : seq(Layout.size())) {
    if (P == Layout.flags())
      continue;
    for (auto [Begin, Content] : Machine.staysOf(P)) {
      // These are better named without the place.
      if (!Content || Content->is(Op::Constant) ||
          (Displaced(Content).Base == Layout.frameAddress() &&
           P != Layout.frame()))
        continue;
      forEachRecoverable(Terms, Content, [&](Term Part) {
        if (!Part->is(Op::Frame) || P == Layout.frame())
          Found.push_back({Part->id(), {Begin, P}});
      });
    }
  }

  FirstArrival.assign(Terms.size() + 2, 0);
  for (const auto &Entry : Found)
    ++FirstArrival[Entry.first + 2];
  std::partial_sum(FirstArrival.begin(), FirstArrival.end(),
                   FirstArrival.begin());
  Arrivals.resize(Found.size());
  for (auto [Id, A] : Found)
    Arrivals[FirstArrival[Id + 1]++] = A;
  for (unsigned Id : seq(Terms.size()))
    if (FirstArrival[Id + 1] - FirstArrival[Id] > 1)
      std::sort(&Arrivals[FirstArrival[Id]],
                Arrivals.data() + FirstArrival[Id + 1],
                [](Arrival A, Arrival B) { return A.At < B.At; });
}

void ValueAvailabilityIndex::addFact(unsigned Block, Term Whole, Term Value) {
  if (!Whole->is(Op::Constant))
    forEachRecoverable(Machine.terms(), Whole, [&](Term Part) {
      SmallVectorImpl<Fact> &Known = Facts[Part];
      if (Part == Whole)
        Known.insert(Known.begin(), {Block, Whole, Value});
      else
        Known.push_back({Block, Whole, Value});
      Known.truncate(std::min<size_t>(Known.size(), MaxFacts));
    });
}

void ValueAvailabilityIndex::equate(Term A, Term B, unsigned Block) {
  addFact(Block, A, B);
  addFact(Block, B, A);
}

void ValueAvailabilityIndex::addFacts(unsigned Block, Term Condition) {
  if (!Condition || Condition->is(Op::Constant))
    return;
  addFact(Block, Condition, Machine.terms().constant(1, 1));
  if (Condition->is(Op::And)) {
    addFacts(Block, Condition->operand(0));
    addFacts(Block, Condition->operand(1));
  } else if (Condition->is(Op::Eq)) {
    equate(Condition->operand(0), Condition->operand(1), Block);
  }
}

ArrayRef<ValueAvailabilityIndex::Arrival>
ValueAvailabilityIndex::arrivalsOf(Term T) const {
  if (T->id() + 2 >= FirstArrival.size())
    return {};
  return ArrayRef(Arrivals).slice(
      FirstArrival[T->id()], FirstArrival[T->id() + 1] - FirstArrival[T->id()]);
}

ArrayRef<MachineLocation> ValueAvailabilityIndex::placesOf(Term T) {
  ArrayRef<Arrival> All = arrivalsOf(T);
  if (All.size() <= 1)
    return All.empty() ? ArrayRef<MachineLocation>() : All[0].Where;
  ArrayRef<MachineLocation> &Result = PlacesOf[T];
  if (Result.empty()) {
    SmallVector<MachineLocation, 16> Distinct;
    for (const Arrival &A : All)
      Distinct.push_back(A.Where);
    sort(Distinct);
    Distinct.erase(unique(Distinct), Distinct.end());
    Result = ArrayRef(Distinct).copy(Allocator);
  }
  return Result;
}

ArrayRef<ValueAvailabilityIndex::Fact>
ValueAvailabilityIndex::factsOf(Term T) const {
  auto It = Facts.find(T);
  return It == Facts.end() ? ArrayRef<Fact>() : It->second;
}

Position ValueAvailabilityIndex::nextArrival(Term T, Position At) const {
  ArrayRef<Arrival> All = arrivalsOf(T);
  const auto *Next =
      partition_point(All, [&](Arrival A) { return A.At <= At; });
  return Next == All.end() ? Never : Next->At;
}

} // namespace salvor
