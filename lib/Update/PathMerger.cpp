//===- PathMerger.cpp - Values where paths meet ---------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Update/PathMerger.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace salvor {

/// The most blocks between a join and its dominator, edges of one block, and
/// phis of a join that are looked at.
constexpr unsigned MaxFanOut = 32;
/// How deep instructions and phis are looked through, and the largest term.
constexpr unsigned MaxNesting = 12;
constexpr unsigned MaxNodes = 128;

/// Both sides of a select are evaluated, so neither may fail.
static bool mayFail(Term T) {
  return anySubterm(T, [](Term Part) {
    return Part->op() >= Op::UDiv && Part->op() <= Op::SRem &&
           (!Part->operand(1)->is(Op::Constant) ||
            Part->operand(1)->value().isAllOnes());
  });
}

/// Replaces each anchor of \p T that is not available by what it computes.
Term PathMerger::restate(Term T, Availability IsAvailable) {
  if (!T || T->size() > MaxNodes || Nesting > MaxNesting)
    return nullptr;
  SaveAndRestore Nested(Nesting, Nesting + 1);
  auto IsUsable = [&](const Instruction &I) {
    return IsAvailable(I) && !Gone.contains(&I);
  };
  bool HasFailed = false;
  return Editor.terms().rewrite(T, [&](Term Part) -> Choice {
    if (!Part->is(Op::Anchor))
      return std::nullopt;
    const auto *I = dyn_cast<Instruction>(Part->pointer<Value>());
    if (!I || IsUsable(*I))
      return Part;
    if (HasFailed)
      return nullptr;
    const auto *Phi = dyn_cast<PHINode>(I);
    Term Computed = Phi ? mergePhi(*Phi)
                        : Editor.expand(I, [&](const Instruction &Operand) {
                            return isa<PHINode>(Operand) || IsUsable(Operand);
                          });
    Computed = restate(Computed, IsAvailable);
    HasFailed = !Computed;
    return Computed;
  });
}

Term PathMerger::value(const Value *V) {
  return restate(Editor.leaf(V), [](const Instruction &) { return true; });
}

Term PathMerger::mergePhi(const PHINode &Phi) {
  if (auto [It, IsNew] = Phis.try_emplace(&Phi); !IsNew)
    return It->second;
  Term T = merge(*Phi.getParent(), [&](const BasicBlock &From) -> Choice {
    const Value *V = Phi.getIncomingValueForBlock(&From);
    return isa<UndefValue>(V) ? Choice() : value(V);
  });
  return Phis[&Phi] = T;
}

/// A phi that merges \p Incoming, as it is or at another width.
Term PathMerger::findPhi(const BasicBlock &Join, const Edges &Incoming) {
  unsigned Budget = MaxFanOut;
  for (const PHINode &Phi : Join.phis()) {
    if (!Budget--)
      break;
    if (Gone.contains(&Phi) || Phis.contains(&Phi))
      continue;
    for (Op Extension : {Op::ZExt, Op::SExt}) {
      auto Resized = [&](const Value *V) {
        return Editor.terms().convert(Extension, Editor.leaf(V),
                                      Incoming.front().second->width());
      };
      if (all_of(Incoming, [&](auto Edge) {
            return Resized(Phi.getIncomingValueForBlock(Edge.first)) ==
                   Edge.second;
          }))
        return Resized(&Phi);
    }
  }
  return nullptr;
}

/// Matches the incoming terms with each other, and their differences with phis.
Term PathMerger::throughPhis(const BasicBlock &Join, const Edges &Incoming,
                             Availability IsAvailable) {
  Term First = Incoming.front().second;
  if (all_equal(make_second_range(Incoming)) && First->operands().empty())
    if (Term Same = restate(First, IsAvailable))
      return Same;
  if (Term Phi = findPhi(Join, Incoming))
    return Phi;
  if (First->operands().empty() || !all_of(Incoming, [&](auto Edge) {
        Term T = Edge.second;
        return T->is(First->op()) && T->width() == First->width() &&
               T->payload() == First->payload();
      }))
    return nullptr;
  SmallVector<Term, 3> Operands;
  for (unsigned Index = 0; Index < First->operands().size(); ++Index) {
    Edges Inner = Incoming;
    for (Term &T : make_second_range(Inner))
      T = T->operand(Index);
    Operands.push_back(throughPhis(Join, Inner, IsAvailable));
  }
  return Editor.terms().rebuild(First, Operands);
}

PathMerger::Choice PathMerger::choose(const Instruction &Terminator,
                                      Chooser InSuccessor) {
  if (Terminator.getNumSuccessors() > MaxFanOut)
    return nullptr;
  TermContext &Terms = Editor.terms();
  // The condition on which a successor other than the first is taken.
  auto Leads = [&](unsigned Index) -> Term {
    if (const auto *Branch = dyn_cast<BranchInst>(&Terminator))
      return Terms.bitNot(value(Branch->getCondition()));
    const auto *Switch = dyn_cast<SwitchInst>(&Terminator);
    if (!Switch)
      return nullptr;
    Term Case =
        Editor.leaf((Switch->case_begin() + (Index - 1))->getCaseValue());
    return Terms.binary(Op::Eq, value(Switch->getCondition()), Case);
  };
  Choice Result;
  for (auto [Index, Successor] : enumerate(successors(&Terminator))) {
    Choice There = InSuccessor(*Successor);
    if (There && (!*There || mayFail(*There)))
      return nullptr;
    if (There && There != Result)
      Result = Result ? Terms.select(Leads(Index), *There, *Result) : *There;
  }
  return Result;
}

/// Follows the branches from the dominator of \p Join down to it.
Term PathMerger::throughBranches(const BasicBlock &Join,
                                 const Edges &Incoming) {
  const BasicBlock *Top = Dominators.getNode(&Join)->getIDom()->getBlock();
  SmallSetVector<const BasicBlock *, 8> Between;
  Between.insert(&Join);
  for (unsigned I = 0; I < Between.size(); ++I)
    for (const BasicBlock *From : predecessors(Between[I])) {
      if (From == &Join || Between.size() > MaxFanOut)
        return nullptr;
      if (From != Top && Dominators.isReachableFromEntry(From))
        Between.insert(From);
    }

  // A block that is met again while it is being followed is in a loop.
  SmallDenseMap<const BasicBlock *, Choice, 8> Done;
  auto Follow = [&](auto &Self, const BasicBlock &From) -> Choice {
    if (auto [It, IsNew] = Done.try_emplace(&From, nullptr); !IsNew)
      return It->second;
    Choice Result =
        choose(*From.getTerminator(), [&](const BasicBlock &To) -> Choice {
          if (&To != &Join)
            return Between.contains(&To) ? Self(Self, To) : Choice();
          const auto *Edge =
              find_if(Incoming, [&](auto E) { return E.first == &From; });
          return Edge == Incoming.end() ? Choice() : Edge->second;
        });
    return Done[&From] = Result;
  };
  return Follow(Follow, *Top).value_or(nullptr);
}

Term PathMerger::merge(const BasicBlock &Join, Chooser OnEdge,
                       const Value *Known) {
  if (!Dominators.isReachableFromEntry(&Join) ||
      Join.hasNPredecessorsOrMore(MaxFanOut))
    return nullptr;
  Edges Incoming;
  for (const BasicBlock *From : predecessors(&Join)) {
    Choice T = Dominators.isReachableFromEntry(From) ? OnEdge(*From) : Choice();
    if (T && (!*T || (*T)->size() > MaxNodes))
      return nullptr;
    if (T)
      Incoming.emplace_back(From, *T);
  }
  // What back edges alone bring is of the last iteration.
  if (all_of(Incoming, [&](auto Edge) {
        return Dominators.dominates(&Join, Edge.first);
      }))
    return nullptr;
  auto IsAvailable = [&](const Instruction &I) {
    return &I == Known || Dominators.dominates(&I, &Join);
  };
  if (Term Merged = throughPhis(Join, Incoming, IsAvailable))
    return Merged;
  Term Gated = restate(throughBranches(Join, Incoming), IsAvailable);
  return Gated && !mayFail(Gated) ? Gated : nullptr;
}

Term PathMerger::anticipate(const BasicBlock &Fork, Chooser InSuccessor) {
  Term T = restate(choose(*Fork.getTerminator(), InSuccessor).value_or(nullptr),
                   [&](const Instruction &I) {
                     return Dominators.dominates(&I, Fork.getTerminator());
                   });
  return T && !mayFail(T) ? T : nullptr;
}

} // namespace salvor
