//===- SSAVariable.cpp - A value that is assigned at points of a graph ----===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Joins are placed as in SSA form. The value at a join is, if possible:
//
//   the value on all edges          x = a | x = a                 a
//   what a holder has on each       x = a, rbx = a - 1 |
//                                   x = b, rbx = b - 1            rbx + 1
//   a select on the branch          if (c) x = a; else x = b      c ? a : b
//
// At a loop header the value is chosen from the edges that are known so far,
// and then checked on the back edges. A refuted choice is not made again.
//
//===----------------------------------------------------------------------===//

#include "Analysis/SSAVariable.h"
#include "salvor/Dwarf/Expression.h"

using namespace llvm;

namespace salvor {

/// After this many rounds, nothing more is assumed at a loop header.
constexpr unsigned MaxRounds = 8;
/// A join of more edges is named, if it can be, without a look at them.
constexpr unsigned MaxEdges = 256;

/// Gives the joins of a cell their values.
class JoinResolver {
public:
  JoinResolver(SSAVariable &C, const Joins &Offers)
      : C(C), Flow(*C.Flow), Offers(Offers), Terms(Offers.terms()) {}

  void run();

private:
  /// The value at a join, and why it was chosen.
  struct Choice {
    Term Value = nullptr;
    /// Without a holder, all inputs are the value. Else each is
    /// Extend(low Width bits of the holder) + Offset.
    unsigned Holder = None;
    Op Extend = Op::ZExt;
    unsigned Width = 0;
    Term Offset = nullptr;
    bool NeedsCheck = true;
  };

  struct Join {
    SSAVariable::Site *Where;
    Choice Chosen = {};
    SmallVector<Term, 0> Refuted = {};
  };

  struct Input {
    unsigned From;
    Term Value;
  };

  Choice choose(const Join &J, bool MayAssume);
  Choice chooseHolder(const Join &J, ArrayRef<Input> Inputs);
  Term chooseSelect(unsigned Block, ArrayRef<Input> Inputs);
  Term valueOf(const Choice &How, Term Held, unsigned Width);
  bool explains(const Choice &How, unsigned Block, Input In);

  SSAVariable &C;
  const Graph &Flow;
  const Joins &Offers;
  TermContext &Terms;
};

SSAVariable::SSAVariable(const Graph &Flow, SmallVector<Assignment, 2> All,
                         const Joins &Offers)
    : Flow(&Flow), Assignments(std::move(All)) {
  placeSites();
  if (Sites.size() > 1)
    JoinResolver(*this, Offers).run();
}

void SSAVariable::placeSites() {
  for (auto [Index, A] : enumerate(Assignments)) {
    if (Flow->block(A.At.Block).Rank == None)
      continue;
    if (Sites.empty() || Sites.back().Block != A.At.Block)
      Sites.push_back({A.At.Block, None, static_cast<unsigned>(Index)});
    Sites.back().EndAssignment = Index + 1;
  }
  // With one block, every join has an edge on which nothing was assigned.
  if (Sites.size() <= 1)
    return;
  SmallDenseMap<unsigned, unsigned, 16> SiteOf;
  for (auto [Index, S] : enumerate(Sites))
    SiteOf[S.Block] = Index;
  for (unsigned Next = 0; Next < Sites.size(); ++Next) {
    for (unsigned Block : Flow->block(Sites[Next].Block).Frontier) {
      auto [It, IsNew] = SiteOf.try_emplace(Block, Sites.size());
      if (IsNew)
        Sites.push_back({Block});
      Sites[It->second].IsJoin = true;
    }
  }

  sort(Sites, [&](const Site &A, const Site &B) {
    return Flow->block(A.Block).TreeIn < Flow->block(B.Block).TreeIn;
  });
  for (unsigned Index : seq<unsigned>(1, Sites.size())) {
    unsigned Above = Index - 1;
    while (Above != None &&
           !Flow->dominates(Sites[Above].Block, Sites[Index].Block))
      Above = Sites[Above].Parent;
    Sites[Index].Parent = Above;
  }
}

/// The nearest site that dominates \p Block, which may be its own.
const SSAVariable::Site *SSAVariable::siteAbove(unsigned Block) const {
  if (Sites.empty())
    return nullptr;
  unsigned TreeIn = Flow->block(Block).TreeIn;
  const Site *After = partition_point(Sites, [&](const Site &S) {
    return Flow->block(S.Block).TreeIn <= TreeIn;
  });
  auto Index = static_cast<unsigned>(After - Sites.begin() - 1);
  while (Index != None && !Flow->dominates(Sites[Index].Block, Block))
    Index = Sites[Index].Parent;
  return Index == None ? nullptr : &Sites[Index];
}

Term SSAVariable::valueOnExit(const Site *S) const {
  if (!S)
    return nullptr;
  return S->assigns() ? Assignments[S->EndAssignment - 1].Value : S->Joined;
}

SSAVariable::Lookup SSAVariable::lookUp(Point At) const {
  if (!Flow)
    return {nullptr, None, nullptr};
  unsigned End = Flow->block(At.Block).End;
  const Site *S = siteAbove(At.Block);
  if (S && S->Block == At.Block) {
    ArrayRef<Assignment> Own = assignments().slice(
        S->FirstAssignment, S->EndAssignment - S->FirstAssignment);
    const Assignment *Next = partition_point(
        Own, [&](const Assignment &A) { return A.At.Next <= At.Next; });
    if (Next != Own.end())
      End = Next->At.Next;
    if (Next != Own.begin())
      return {Next[-1].Value, End, Next - 1};
    if (S->IsJoin)
      return {S->Joined, End, nullptr};
    S = S->Parent == None ? nullptr : &Sites[S->Parent];
  }
  return {valueOnExit(S), End,
          S && S->assigns() ? &Assignments[S->EndAssignment - 1] : nullptr};
}

Term JoinResolver::valueOf(const Choice &How, Term Held, unsigned Width) {
  Term Value = Terms.convert(How.Extend, Terms.trunc(Held, How.Width), Width);
  return How.Offset ? Terms.add(Value, How.Offset) : Value;
}

bool JoinResolver::explains(const Choice &How, unsigned Block, Input In) {
  if (!In.Value || How.Holder == None)
    return In.Value == How.Value;
  return In.Value == valueOf(How, Offers.heldOnEdge(In.From, Block)[How.Holder],
                             In.Value->width());
}

JoinResolver::Choice JoinResolver::chooseHolder(const Join &J,
                                                ArrayRef<Input> Inputs) {
  unsigned Block = J.Where->Block;
  Term First = Inputs[0].Value;
  unsigned Width = First->width();
  SmallVector<std::tuple<unsigned, Term, Term>, 16> Changed;
  SmallVector<Term, 64> OnEntry(Offers.heldOnEntry(Block));
  for (const auto &[Holder, Now, Before] :
       enumerate(OnEntry, Offers.heldOnEdge(Inputs[0].From, Block)))
    if (Now && Now != Before)
      Changed.emplace_back(Holder, Now, Terms.trunc(Before, Width));

  auto Try = [&](Choice How, Term Now) {
    How.Value = valueOf(How, Now, Width);
    bool Fits =
        How.Value && !is_contained(J.Refuted, How.Value) &&
        all_of(Inputs, [&](Input I) { return explains(How, Block, I); });
    return Fits ? How : Choice{};
  };
  for (auto [Holder, Now, Before] : Changed)
    if (Before == First)
      if (Choice How = Try({nullptr, Holder, Op::ZExt, Width}, Now); How.Value)
        return How;
  if (Width > 64)
    return {};
  for (auto [Holder, Now, Before] : Changed) {
    Term Offset = Terms.sub(First, Before);
    if (Offset && Offset->is(Op::Constant))
      if (Choice How = Try({nullptr, Holder, Op::ZExt, Width, Offset}, Now);
          How.Value)
        return How;
    if (Width == 64)
      for (Op Extend : {Op::SExt, Op::ZExt})
        if (Choice How = Try({nullptr, Holder, Extend, 32}, Now); How.Value)
          return How;
  }
  return {};
}

/// The select that \p Inputs amount to, if each of two values arrives only by
/// one side of the branch that dominates \p Block.
Term JoinResolver::chooseSelect(unsigned Block, ArrayRef<Input> Inputs) {
  unsigned Fork = Flow.block(Block).Dominator;
  ArrayRef<unsigned> Sides = Flow.block(Fork).Successors;
  if (Sides.size() != 2)
    return nullptr;
  Term Values[] = {nullptr, nullptr};
  for (Input In : Inputs) {
    const unsigned *Side = find_if(Sides, [&](unsigned S) {
      if (In.From == Fork)
        return S == Block;
      return Flow.block(S).Predecessors.size() == 1 &&
             Flow.dominates(S, In.From);
    });
    if (Side == Sides.end())
      return nullptr;
    Term Other = std::exchange(Values[Side - Sides.begin()], In.Value);
    if (Other && Other != In.Value)
      return nullptr;
  }
  return Terms.select(Offers.edgeCondition(Fork, Sides[0]), Values[0],
                      Values[1]);
}

JoinResolver::Choice JoinResolver::choose(const Join &J, bool MayAssume) {
  unsigned Block = J.Where->Block;
  auto Named = [&] {
    return Choice{.Value = Offers.name(Block), .NeedsCheck = false};
  };
  // The function is also entered from outside.
  if (Block == 0)
    return {};
  if (Flow.block(Block).Predecessors.size() > MaxEdges && Named().Value)
    return Named();

  SmallVector<Input, 4> Inputs;
  bool IsHeader = false;
  for (unsigned From : Flow.block(Block).Predecessors) {
    const SSAVariable::Site *Source = C.siteAbove(From);
    if (Flow.isBackEdge(From, Block)) {
      IsHeader = true;
      if (Source && !Source->assigns())
        continue;
    }
    Inputs.push_back({From, C.valueOnExit(Source)});
    if (!Inputs.back().Value || (IsHeader && !MayAssume))
      return Named();
  }
  if (IsHeader && !MayAssume)
    return Named();
  Term First = Inputs[0].Value;
  if (all_of(Inputs, [&](Input In) { return In.Value == First; }) &&
      !is_contained(J.Refuted, First))
    return {First};
  if (Choice Own = Named(); Own.Value)
    return Own;
  if (any_of(Inputs, [](Input In) { return isInPlace(In.Value); }))
    return {};
  Choice Held = chooseHolder(J, Inputs);
  return Held.Value || IsHeader ? Held : Choice{chooseSelect(Block, Inputs)};
}

void JoinResolver::run() {
  SmallVector<Join, 4> All;
  for (SSAVariable::Site &S : C.Sites)
    if (S.IsJoin)
      All.push_back({&S});
  sort(All, [&](const Join &A, const Join &B) {
    return Flow.block(A.Where->Block).Rank < Flow.block(B.Where->Block).Rank;
  });

  bool IsRefuted = true;
  for (unsigned Round = 1; std::exchange(IsRefuted, false); ++Round) {
    for (Join &J : All) {
      J.Chosen = choose(J, Round <= MaxRounds);
      J.Where->Joined = J.Chosen.Value;
    }
    for (Join &J : All) {
      unsigned Block = J.Where->Block;
      if (!J.Chosen.Value || !J.Chosen.NeedsCheck ||
          all_of(Flow.block(Block).Predecessors, [&](unsigned From) {
            return !Flow.isBackEdge(From, Block) ||
                   explains(J.Chosen, Block, {From, C.valueOnExit(From)});
          }))
        continue;
      J.Refuted.push_back(J.Chosen.Value);
      IsRefuted = true;
    }
  }
}

} // namespace salvor
