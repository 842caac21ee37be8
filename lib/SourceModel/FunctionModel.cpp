//===- FunctionModel.cpp - What a function means before it is optimized ---===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SourceModel/FunctionModel.h"

using namespace llvm;

namespace salvor {

Term FunctionModel::valueOnEdge(const SourceSymbol &A, unsigned From) const {
  const SourceSlice &Slice = Slices[A.Index];
  for (auto [Block, Value] : Slice.Incoming)
    if (Block == From)
      return Value;
  return definitionOf(Slice.Values.valueOnExit(From));
}

bool FunctionModel::isVisibleOnEntry(const SourceVariable &V,
                                     unsigned Block) const {
  for (unsigned Step : seq(Flow.block(Block).Begin, Flow.block(Block).End))
    if (Locations[Step])
      return isWithin(Locations[Step]->getScope(), V.Node->getScope());
  // The block of a computed goto, for one, is in no scope of its own.
  ArrayRef<unsigned> From = Flow.block(Block).Predecessors;
  return all_of(From, [&](unsigned Before) {
    const DILocation *Last = Locations[Flow.block(Before).End - 1];
    return !Last || isWithin(Last->getScope(), V.Node->getScope());
  });
}

SmallVector<Term, 8> FunctionModel::visibleJoins() const {
  SmallVector<const SourceVariable *, 8> Owners(Slices.size());
  for (const SourceVariable &V : Variables)
    for (unsigned Slice : seq(V.FirstSlice, V.EndSlice))
      Owners[Slice] = &V;
  SmallVector<Term, 8> Result;
  for (auto [Index, A] : enumerate(Anchors))
    if (A.What == SourceSymbol::Join && Owners[A.Index] &&
        isVisibleOnEntry(*Owners[A.Index], A.At.Block))
      Result.push_back(anchor(Index));
  return Result;
}

ArrayRef<unsigned> FunctionModel::stepsAt(const DILocation &At) const {
  // Discriminators wrap the scope.
  auto KeyOf = [](const DILocation &L) {
    return std::tuple(L.getLine(), L.getColumn(),
                      L.getScope()->getNonLexicalBlockFileScope());
  };
  if (ByLocation.empty()) {
    for (auto [Step, L] : enumerate(Locations))
      if (L && Flow.block(Flow.pointOf(Step).Block).Rank != None)
        ByLocation.push_back(Step);
    sort(ByLocation, [&](unsigned A, unsigned B) {
      return std::pair(KeyOf(*Locations[A]), A) <
             std::pair(KeyOf(*Locations[B]), B);
    });
  }
  auto Key = KeyOf(At);
  ArrayRef<unsigned> Rest(ByLocation);
  const unsigned *First = partition_point(
      Rest, [&](unsigned Step) { return KeyOf(*Locations[Step]) < Key; });
  return Rest.drop_front(First - Rest.begin()).take_while([&](unsigned Step) {
    return KeyOf(*Locations[Step]) == Key;
  });
}

SmallVector<unsigned, 1>
FunctionModel::findCalls(const DILocation &At,
                         const DISubprogram *Callee) const {
  SmallVector<unsigned, 1> Steps[2];
  for (unsigned Step : stepsAt(At))
    if (const SourceCall *Call = callAt(Step))
      if (!Call->Callee || isSameFunction(Call->Callee, Callee))
        Steps[Call->Callee != nullptr].push_back(Step);
  return Steps[!Steps[1].empty()];
}

const SourceCall *FunctionModel::callAt(unsigned Step) const {
  auto It = partition_point(
      Calls, [&](const SourceCall &Call) { return Call.Step < Step; });
  return It != Calls.end() && It->Step == Step ? &*It : nullptr;
}

bool isSameFunction(const DISubprogram *A, const DISubprogram *B) {
  auto SymbolOf = [](const DISubprogram *Function) {
    return Function->getRawLinkageName() ? Function->getRawLinkageName()
                                         : Function->getRawName();
  };
  return A && B &&
         (A == B || (!A->isLocalToUnit() && !B->isLocalToUnit() &&
                     SymbolOf(A) && SymbolOf(A) == SymbolOf(B)));
}

bool isWithin(const DILocalScope *Inner, const DILocalScope *Outer) {
  Outer = Outer->getNonLexicalBlockFileScope();
  while (Inner != Outer && isa<DILexicalBlockBase>(Inner))
    Inner = cast<DILexicalBlockBase>(Inner)->getScope();
  return Inner == Outer;
}

} // namespace salvor
