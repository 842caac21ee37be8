//===- Inductions.cpp - Counting the iterations of machine loops ----------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Analysis/Inductions.h"
#include "CodeGen/Analysis/MachineSymbols.h"
#include "SourceModel/ClosedForms.h"

using namespace llvm;

namespace salvor {

static bool isInvariant(const Code &Function, unsigned Header, Term T) {
  return T && !anySubterm(T, [&](Term Part) {
           if (!Part->is(Op::Anchor))
             return false;
           unsigned Index = indexOfOrigin(Part);
           if (hasOrigin(Part, Origin::Result) ||
               hasOrigin(Part, Origin::Found) || hasOrigin(Part, Origin::Store))
             return Function.loopContains(Header, Function.blockOf(Index));
           return (hasOrigin(Part, Origin::Join) ||
                   hasOrigin(Part, Origin::JoinUpper) ||
                   hasOrigin(Part, Origin::Undefined)) &&
                  Function.loopContains(Header,
                                        Index % Function.blocks().size());
         });
}

Inductions::Inductions(const MachineValueTable &Machine, unsigned Header) {
  const Code &Function = Machine.code();
  TermContext &Terms = Machine.terms();
  ArrayRef<unsigned> From = Function.block(Header).Predecessors;
  ArrayRef<unsigned> Latches = From.drop_until(
      [&](unsigned Edge) { return Function.isBackEdge(Edge, Header); });
  From = From.drop_back(Latches.size());
  if (From.empty() || Latches.empty())
    return;
  ArrayRef<Term> Back = Machine.heldOnEdge(Latches[0], Header);
  Term Continues =
      Latches.size() > 1
          ? nullptr
          : Terms.bitNot(Machine.edgeCondition(Latches[0], Header));

  struct Found {
    Term Now, Start, Step;
  };
  SmallVector<Found, 4> All;
  unsigned CountBits = MaxIterationBits;
  for (MachineLocation P : seq(Machine.places().size())) {
    Term Content = Machine.contentOnEntry(P, Header);
    if (!Content || Content == Back[P])
      continue;
    for (unsigned Width : {64, 32}) {
      Term Now = Terms.trunc(Content, Width);
      Term Step = Terms.sub(Terms.trunc(Back[P], Width), Now);
      auto OnEdge = [&](unsigned Edge) {
        return Terms.trunc(Machine.heldOnEdge(Edge, Header)[P], Width);
      };
      Term Start = OnEdge(From[0]);
      if (!Start || !isInvariant(Function, Header, Step) ||
          Step->isConstant(0) ||
          !all_of(From, [&](unsigned Edge) { return OnEdge(Edge) == Start; }) ||
          !all_of(Latches, [&](unsigned Edge) {
            return OnEdge(Edge) == OnEdge(Latches[0]);
          }))
        continue;
      All.push_back({Now, Start, Step});
      // A loop that waits for this to equal a bound ends before it repeats.
      if (Continues && Continues->is(Op::Eq) && Step->is(Op::Constant) &&
          Continues->operand(0)->width() == Width) {
        Sum Gap(Terms.sub(Continues->operand(0), Continues->operand(1)));
        uint64_t Factor = Gap.factorOf(Now);
        Gap.add(Now, -Factor);
        if (Factor % 2 && isInvariant(Function, Header, Terms.sum(Gap)))
          CountBits = std::min<unsigned>(CountBits,
                                         Width - countr_zero(Step->payload()));
      }
      break;
    }
  }
  if (All.empty())
    return;
  Count = Terms.zext(makeAnchor(Terms, Origin::Count, CountBits, Header), 64);
  for (auto [Now, Start, Step] : All)
    Forms.emplace_back(
        Now, Terms.add(Start, Terms.binary(Op::Mul, Step,
                                           Terms.trunc(Count, Step->width()))));
}

} // namespace salvor
