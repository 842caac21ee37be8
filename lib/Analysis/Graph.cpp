//===- Graph.cpp - A control-flow graph that outlives its code ------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Analysis/Graph.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace salvor {

void Graph::analyze() {
  order();
  findDominators();
  findFrontiers();
  findLoops();
}

void Graph::order() {
  SmallVector<std::pair<unsigned, unsigned>, 16> Path{{0, 0}};
  Blocks[0].Rank = 0;
  while (!Path.empty()) {
    auto &[Index, Visited] = Path.back();
    if (Visited == Blocks[Index].Successors.size()) {
      Order.push_back(Path.pop_back_val().first);
      continue;
    }
    unsigned Next = Blocks[Index].Successors[Visited++];
    if (std::exchange(Blocks[Next].Rank, 0) == None)
      Path.emplace_back(Next, 0);
  }
  std::reverse(Order.begin(), Order.end());
  for (auto [Rank, Index] : enumerate(Order)) {
    Blocks[Index].Rank = Rank;
    for (unsigned Next : Blocks[Index].Successors)
      if (SmallVectorImpl<unsigned> &From = Blocks[Next].Predecessors;
          From.empty() || From.back() != Index)
        From.push_back(Index);
  }
}

/// The iterative method of Cooper, Harvey and Kennedy.
void Graph::findDominators() {
  auto Meet = [&](unsigned A, unsigned B) {
    while (A != B) {
      unsigned &Later = Blocks[A].Rank > Blocks[B].Rank ? A : B;
      Later = Blocks[Later].Dominator;
    }
    return A;
  };
  for (bool Changed = true; std::exchange(Changed, false);) {
    for (unsigned Index : drop_begin(Order)) {
      unsigned Common = None;
      // The latest first, so that a chain of exits is climbed only once.
      for (unsigned From : reverse(Blocks[Index].Predecessors))
        if (From == 0 || Blocks[From].Dominator != None)
          Common = Common == None ? From : Meet(Common, From);
      Changed |= std::exchange(Blocks[Index].Dominator, Common) != Common;
    }
  }

  // TreeOut first holds the size of the subtree, then the next free number.
  for (unsigned Index : Order)
    Blocks[Index].TreeOut = 1;
  for (unsigned Index : reverse(drop_begin(Order)))
    Blocks[Blocks[Index].Dominator].TreeOut += Blocks[Index].TreeOut;
  for (unsigned Index : Order) {
    Block &B = Blocks[Index];
    B.TreeIn = Index ? Blocks[B.Dominator].TreeOut : 0;
    if (Index)
      Blocks[B.Dominator].TreeOut += B.TreeOut;
    B.TreeOut = B.TreeIn + 1;
  }
}

void Graph::findFrontiers() {
  for (unsigned Join : Order) {
    for (unsigned Runner : Blocks[Join].Predecessors) {
      for (; Runner != Blocks[Join].Dominator;
           Runner = Blocks[Runner].Dominator) {
        SmallVectorImpl<unsigned> &Frontier = Blocks[Runner].Frontier;
        if (!Frontier.empty() && Frontier.back() == Join)
          break;
        Frontier.push_back(Join);
      }
    }
  }
}

void Graph::findLoops() {
  SmallVector<unsigned, 16> Pending;
  for (unsigned Header : reverse(Order)) {
    for (unsigned From : Blocks[Header].Predecessors) {
      if (dominates(Header, From))
        Pending.push_back(From);
      else if (isBackEdge(From, Header))
        IsReducible = false;
    }
    if (!Pending.empty())
      Blocks[Header].Loop = Header;
    while (!Pending.empty()) {
      unsigned Index = Pending.pop_back_val();
      if (Blocks[Index].Loop == None) {
        Blocks[Index].Loop = Header;
      } else {
        Index = Blocks[Index].Loop;
        while (Blocks[Index].OuterLoop != None)
          Index = Blocks[Index].OuterLoop;
        if (Index == Header)
          continue;
        Blocks[Index].OuterLoop = Header;
      }
      append_range(Pending, Blocks[Index].Predecessors);
    }
  }
}

bool Graph::loopContains(unsigned Header, unsigned Index) const {
  unsigned Loop = Blocks[Index].Loop;
  while (Loop != None && Blocks[Loop].Rank > Blocks[Header].Rank)
    Loop = Blocks[Loop].OuterLoop;
  return Loop == Header;
}

Point Graph::pointOf(unsigned Step) const {
  const Block *B =
      partition_point(Blocks, [&](const Block &B) { return B.End <= Step; });
  return {static_cast<unsigned>(B - Blocks.begin()), Step};
}

} // namespace salvor
