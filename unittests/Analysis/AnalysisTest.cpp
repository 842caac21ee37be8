//===- AnalysisTest.cpp - Graphs and cells against slower methods ---------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Analysis/SSAVariable.h"
#include "Term/RandomIR.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace salvor;

namespace {

/// Has self loops, repeated edges, edges to the entry, empty and unreachable
/// blocks, and cycles with several entries.
Graph randomGraph(Dice &Random) {
  Graph G;
  unsigned Size = 1 + Random.below(14);
  for (unsigned Index = 0, End = 0; Index < Size; ++Index)
    G.addBlock(End += Random.below(4));
  for (unsigned From = 0; From < Size; ++From) {
    if (From + 1 < Size && !Random.oneIn(6))
      G.addEdge(From, From + 1);
    for (unsigned Left = Random.pick({0, 0, 1, 1, 2}); Left; --Left)
      G.addEdge(From, Random.below(Size));
  }
  G.analyze();
  return G;
}

/// A function with the shape of a graph, and LLVM's analyses of it.
struct Mirror {
  explicit Mirror(const Graph &G) {
    // LLVM allows no edge to the entry block.
    IRBuilder<> Builder(BasicBlock::Create(Context, "", F));
    for (size_t Left = G.blocks().size(); Left; --Left)
      Blocks.push_back(BasicBlock::Create(Context, "", F));
    Builder.CreateBr(Blocks[0]);
    for (auto [Code, B] : zip_equal(Blocks, G.blocks())) {
      Builder.SetInsertPoint(Code);
      IndirectBrInst *Jump = Builder.CreateIndirectBr(F);
      for (unsigned To : B.Successors)
        Jump->addDestination(Blocks[To]);
    }
    Tree.recalculate(*F);
    Loops.analyze(Tree);
  }

  unsigned indexOf(const BasicBlock *Code) const {
    const auto *It = find(Blocks, Code);
    return It == Blocks.end() ? None : It - Blocks.begin();
  }
  unsigned headerOf(const Loop *L) const {
    return L ? indexOf(L->getHeader()) : None;
  }
  bool isInFrontier(BasicBlock *Of, BasicBlock *Join) const {
    return !Tree.properlyDominates(Of, Join) &&
           any_of(predecessors(Join), [&](BasicBlock *From) {
             return Tree.isReachableFromEntry(From) && Tree.dominates(Of, From);
           });
  }

  LLVMContext Context;
  Module M{"", Context};
  Function *F =
      Function::Create(FunctionType::get(Type::getVoidTy(Context), false),
                       Function::ExternalLinkage, "f", M);
  SmallVector<BasicBlock *> Blocks;
  DominatorTree Tree;
  LoopInfo Loops;
};

void expectSameBlock(const Graph &G, const Mirror &Stock, unsigned Index) {
  const Graph::Block &B = G.block(Index);
  BasicBlock *Code = Stock.Blocks[Index];
  EXPECT_EQ(B.Dominator,
            Stock.indexOf(Stock.Tree[Code]->getIDom()->getBlock()));
  const Loop *L = Stock.Loops.getLoopFor(Code);
  EXPECT_EQ(B.Loop, Stock.headerOf(L));
  bool IsHeader = Stock.Loops.isLoopHeader(Code);
  EXPECT_EQ(G.isHeader(Index), IsHeader);
  EXPECT_EQ(B.OuterLoop,
            Stock.headerOf(IsHeader ? L->getParentLoop() : nullptr));
  for (unsigned Other : G.reversePostorder()) {
    BasicBlock *OtherCode = Stock.Blocks[Other];
    EXPECT_EQ(G.dominates(Index, Other), Stock.Tree.dominates(Code, OtherCode));
    EXPECT_EQ(count(B.Frontier, Other), Stock.isInFrontier(Code, OtherCode));
    EXPECT_EQ(count(B.Predecessors, Other),
              is_contained(predecessors(Code), OtherCode));
    EXPECT_EQ(G.loopContains(Index, Other), IsHeader && L->contains(OtherCode));
  }
}

TEST(Graph, DominatorsFrontiersAndLoopsAreThoseOfLLVM) {
  Dice Random(1);
  unsigned Cases = numCases(1500);
  unsigned Irreducible = 0;
  for (unsigned Case = 0; Case < Cases && !HasFailure(); ++Case) {
    SCOPED_TRACE(Case);
    Graph G = randomGraph(Random);
    Mirror Stock(G);
    for (auto [Code, B] : zip_equal(Stock.Blocks, G.blocks()))
      ASSERT_EQ(B.Rank != None, Stock.Tree.isReachableFromEntry(Code));
    for (unsigned Index : G.reversePostorder())
      expectSameBlock(G, Stock, Index);
    ReversePostOrderTraversal<const Function *> Order(Stock.F);
    EXPECT_NE(G.isReducible(),
              containsIrreducibleCFG<const BasicBlock *>(Order, Stock.Loops));
    Irreducible += !G.isReducible();
  }
  EXPECT_GT(Irreducible, Cases / 10);
  EXPECT_LT(Irreducible, Cases * 9 / 10);
}

/// Offers nothing at a join, so only a value that all edges bring survives.
struct NoOffers : Joins {
  TermContext &terms() const override { return Terms; }
  mutable TermContext Terms;
};

/// The value at \p At, if \p OnEntry is the one on entry to its block.
Term replay(ArrayRef<Assignment> All, Point At, Term OnEntry) {
  for (const Assignment &A : reverse(All))
    if (A.At.Block == At.Block && A.At.Next <= At.Next)
      return A.Value;
  return OnEntry;
}

/// For each reachable block, the value that all paths bring to it.
std::vector<std::optional<Term>> propagate(const Graph &G,
                                           ArrayRef<Assignment> All) {
  std::vector<std::optional<Term>> OnEntry(G.blocks().size());
  OnEntry[0] = nullptr;
  for (SmallVector<unsigned> Pending{0}; !Pending.empty();) {
    unsigned From = Pending.pop_back_val();
    Term Out = replay(All, {From, G.block(From).End}, *OnEntry[From]);
    for (unsigned To : G.block(From).Successors) {
      Term Met = OnEntry[To].value_or(Out) == Out ? Out : nullptr;
      if (std::exchange(OnEntry[To], Met) != std::optional(Met))
        Pending.push_back(To);
    }
  }
  return OnEntry;
}

SmallVector<Assignment, 2> randomAssignments(Dice &Random, const Graph &G,
                                             TermContext &Terms) {
  Term Usual = Terms.opaque(Op::Anchor, 32, 0);
  Term Other = Terms.opaque(Op::Anchor, 32, 1);
  SmallVector<Assignment, 2> All;
  for (auto [Index, B] : enumerate(G.blocks()))
    for (unsigned Next = B.Begin; Next <= B.End; ++Next)
      while (Random.oneIn(Index ? 6 : 2))
        All.push_back(
            {{unsigned(Index), Next},
             Random.pick<Term>({Usual, Usual, Usual, Usual, Other, nullptr})});
  return All;
}

TEST(SSAVariable, ValuesAreThoseOfANaiveDataflow) {
  Dice Random(2);
  NoOffers Offers;
  unsigned Known = 0;
  unsigned Missed = 0;
  for (unsigned Case = 0; Case < numCases(5000) && !HasFailure(); ++Case) {
    SCOPED_TRACE(Case);
    Graph G = randomGraph(Random);
    auto All = randomAssignments(Random, G, Offers.terms());
    SSAVariable C(G, All, Offers);
    auto OnEntry = propagate(G, All);
    for (unsigned Index : G.reversePostorder()) {
      const Graph::Block &B = G.block(Index);
      for (unsigned Next = B.Begin; Next <= B.End; ++Next) {
        Term Right = replay(All, {Index, Next}, *OnEntry[Index]);
        SSAVariable::Lookup Found = C.lookUp({Index, Next});
        EXPECT_TRUE(!Found.Value || Found.Value == Right);
        EXPECT_TRUE(!Found.Source || Found.Source->Value == Found.Value);
        for (unsigned Later = Next; Later < Found.End; ++Later)
          EXPECT_EQ(C.valueAt({Index, Later}), Found.Value);
        Known += Right != nullptr;
        Missed += Found.Value != Right;
      }
      EXPECT_EQ(C.valueOnExit(Index), C.valueAt({Index, B.End}));
    }
  }
  EXPECT_GT(Known, numCases(5000));
  EXPECT_EQ(Missed, 0U) << "of " << Known;
}

} // namespace
