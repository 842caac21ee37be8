//===- LoopValues.cpp - Binding the values that loops carry ---------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A value that goes up in equal steps follows from the number of the iteration.
// That is known after a counted loop, from any other such value that survives,
// or from how often the optimized loop has gone round.
//
//===----------------------------------------------------------------------===//

#include "Equivalence/SymbolResolver.h"

using namespace llvm;

namespace salvor {

ResolvedValue SymbolResolver::bindLoopValue(Frame &F, Term T) {
  const FunctionModel &Model = F.Known->Model;
  const SourceSymbol &A = Model.getSymbol(T);
  ResolvedValue Direct = bindOptimized(getTrackedValue(F, A));
  unsigned Header = A.At.Block;
  ClosedForms &Forms = F.Known->Forms;
  if (F.Now.Block == None)
    return Direct;
  if (!Model.Flow.loopContains(Header, F.Now.Block))
    if (ResolvedValue Closed = bind(F, Forms.valueAfterLoop(T, F.Now.Block));
        Closed.First)
      return Closed.getFirst().orElse(Direct).orElse(Closed);
  Term General =
      Direct.First ? nullptr : Forms.valueInIteration(T, Forms.someIteration());
  if (!General)
    return Direct;
  // Only a progression is content with the low bits of the iteration.
  ResolvedValue Iteration = bindIteration(
      F, Header, Forms.progressionOf(T, Header) ? T->width() : 64);
  if (!Iteration.First)
    return {};
  auto Bind = [&](auto &Self, Term Part) -> ResolvedValue {
    if (Part == Forms.someIteration())
      return Iteration;
    if (Part->isOpaque() || Part->is(Op::Constant))
      return bind(F, Part);
    return bindOperation(Part,
                         [&](Term Operand) { return Self(Self, Operand); });
  };
  return Bind(Bind, General);
}

/// Whether the markers of \p Header go on to its last iteration, as they do if
/// it has been unrolled in full.
bool SymbolResolver::hasRunToEnd(Frame &F, unsigned Header) {
  if (F.Now.Block == None)
    return false;
  return any_of(F.Known->Forms.countersOf(Header), [&](Term Counter) {
    const SSAVariable *Marks =
        Code.cellOf({F.Known->Model.getSymbol(Counter).Marker, F.InlinedAt});
    Term Marked = Marks ? bindOptimized(Marks->valueAt(*Where)).First : nullptr;
    return Marked &&
           Marked ==
               bind(F, F.Known->Forms.valueAfterLoop(Counter, F.Now.Block))
                   .First;
  });
}

ResolvedValue SymbolResolver::bindIteration(Frame &F, unsigned Header,
                                            unsigned Width) {
  const FunctionModel &Model = F.Known->Model;
  ResolvedValue Result;
  for (Term Counter : F.Known->Forms.countersOf(Header)) {
    AddRecurrence P = F.Known->Forms.progressionOf(Counter, Header);
    int64_t Step = SignExtend64(P.Step->payload(), Counter->width());
    // A counter that wraps determines only the low bits of the iteration count.
    uint64_t Stride = AbsoluteValue(Step);
    unsigned Shift = countr_zero(Stride);
    bool MayWrap = !P.NeverWraps &&
                   Log2_64_Ceil(Stride) + MaxIterationBits > Counter->width();
    if (MayWrap && Counter->width() < Shift + std::min(Width, MaxIterationBits))
      continue;
    ResolvedValue Now =
        bindOptimized(getTrackedValue(F, Model.getSymbol(Counter)))
            .orElse(readAfterLoop(F, Counter));
    if (!Now.First)
      continue;
    Term Start = bind(F, P.Start).First;
    for (Term Value : {Now.First, Now.Second}) {
      Term Distance =
          Step < 0 ? Terms.sub(Start, Value) : Terms.sub(Value, Start);
      Term Count = MayWrap
                       ? Terms.binary(Op::LShr,
                                      Terms.binary(Op::Mul, Distance,
                                                   APInt(64, Stride >> Shift)
                                                       .multiplicativeInverse()
                                                       .getZExtValue()),
                                      Shift)
                       : Terms.binary(Op::UDiv, Distance, Stride);
      Result = Result.orElse({Terms.zext(Count, 64), nullptr, Now.Origin});
    }
  }
  if (Result.First || !Model.Flow.loopContains(Header, F.Now.Block))
    return Result;
  return {countIterations(F, Header), nullptr, Provenance::TrackingRecord};
}

/// The innermost loop at the current point that iterates \p Loop of \p F.
unsigned SymbolResolver::loopFor(const Frame &F, unsigned Loop) const {
  const Graph &Flow = Code.flow();
  unsigned Header = Where ? Flow.block(Where->Block).Loop : None;
  for (; Header != None; Header = Flow.block(Header).OuterLoop)
    if (const OptimizedFunction::Loop &L = Code.loopAt(Header);
        L.Model == &F.Known->Model && L.InlinedAt == F.InlinedAt &&
        L.SourceHeader == Loop)
      return Header;
  return None;
}

/// Each trip of the optimized loop is one iteration for each copy of the
/// current instruction in it. Only the copies of a call are sure to be there.
Term SymbolResolver::countIterations(const Frame &F, unsigned Loop) {
  unsigned Header = F.HasMarkers ? loopFor(F, Loop) : None;
  if (Header == None || Code.loopAt(Header).IsVectorized)
    return nullptr;
  const Graph &Flow = Code.flow();
  const Graph &Meant = F.Known->Model.Flow;
  // Rotation moves the first test, and all before it, to the previous trip.
  unsigned Latch = Meant.block(Loop).Predecessors.back();
  bool IsPastTest = false;
  for (unsigned Above = Meant.block(F.Now.Block).Dominator;
       Above != None && Meant.loopContains(Loop, Above);
       Above = Meant.block(Above).Dominator)
    IsPastTest |= any_of(Meant.block(Above).Successors, [&](unsigned To) {
      return !Meant.loopContains(Loop, To);
    });
  if (!IsPastTest)
    return nullptr;

  bool IsCountable =
      IsAtCall && !F.Callee && Meant.dominates(F.Now.Block, Latch) &&
      Meant.block(F.Now.Block).Loop == Loop &&
      Meant.block(Loop).Predecessors.size() == 2 &&
      count_if(F.Known->Model.stepsAt(*Location),
               [&](unsigned Step) { return F.Known->Model.callAt(Step); }) == 1;
  if (!IsCountable && Code.loopAt(Header).IsUnrolled)
    return nullptr;
  unsigned Passed = 0;
  unsigned PerTrip = 0;
  for (Point Copy : Code.copiesOf(*Location)) {
    bool IsInside = Flow.loopContains(Header, Copy.Block);
    if (!IsInside && Flow.block(Copy.Block).Rank > Flow.block(Header).Rank)
      continue;
    if (!IsInside ||
        (IsCountable &&
         !Flow.dominates(Copy.Block, Flow.block(Header).Predecessors.back())))
      return nullptr;
    ++PerTrip;
    Passed += Copy != *Where && Flow.dominates(Copy, *Where);
  }
  if (!PerTrip || (PerTrip > 1 && !Code.loopAt(Header).IsUnrolled))
    return nullptr;
  Term Trips = bindOptimized(Code.loopAt(Header).Count).First;
  return Terms.add(Terms.binary(Op::Mul, Trips, PerTrip), Passed);
}

} // namespace salvor
