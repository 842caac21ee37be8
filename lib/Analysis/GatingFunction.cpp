//===- GatingFunction.cpp - A phi as a select -----------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Analysis/GatingFunction.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace salvor {

constexpr unsigned MaxRegionBlocks = 96;

SmallVector<unsigned, 8> getGatingRegion(const Graph &Flow, unsigned Block) {
  if (!Flow.isReducible() || Flow.isHeader(Block))
    return {};
  SmallSetVector<unsigned, 8> Region;
  Region.insert(Block);
  for (unsigned Next = 0; Next < Region.size(); ++Next) {
    if (Region.size() > MaxRegionBlocks)
      return {};
    if (Region[Next] != Flow.block(Block).Dominator)
      for (unsigned From : Flow.block(Region[Next]).Predecessors)
        if (!Flow.isBackEdge(From, Region[Next]))
          Region.insert(From);
  }
  SmallVector<unsigned, 8> Result(drop_begin(Region));
  sort(Result, [&](unsigned A, unsigned B) {
    return Flow.block(A).Rank < Flow.block(B).Rank;
  });
  return Result;
}

Term buildGatingFunction(TermContext &Terms, const Graph &Flow, unsigned Block,
                         const PhiDescription &Phi) {
  // The value of the phi, if control goes there from each block.
  SmallDenseMap<unsigned, Term, 8> Outcome;
  Term Result = nullptr;
  SmallVector<unsigned, 8> Region = getGatingRegion(Flow, Block);
  for (unsigned From : reverse(Region)) {
    std::optional<Term> Rest;
    for (unsigned Index = Flow.block(From).Successors.size(); Index--;) {
      unsigned To = Flow.block(From).Successors[Index];
      if (To != Block && (Flow.isBackEdge(From, To) || !Outcome.count(To)))
        continue;
      Term Value = To == Block ? Phi.GetIncomingValue(From) : Outcome[To];
      if (!Rest || Phi.IsUndefined(*Rest))
        Rest = Value;
      else if (!Phi.IsUndefined(Value) && Value != *Rest)
        Rest = Terms.select(Phi.GetCondition(From, Index), Value, *Rest);
    }
    Result = Rest.value_or(nullptr);
    if (Result && Result->size() > MaxGateSize)
      Result = nullptr;
    Outcome[From] = Result;
  }
  return Result;
}

} // namespace salvor
