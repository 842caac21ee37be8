//===- Joins.cpp - Variables where paths join -----------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Cloning leaves x = %a on one path and x = %b on the other. The back end loses
// x where they join, unless a record there says what is right for both. That is
// a phi or a constant if there is one, or else a choice by the branches taken:
//
//   br %c, l, r      l: x = 0      r: x = %n + 1      join: x = %c ? 0 : %n + 1
//
//===----------------------------------------------------------------------===//

#include "Update/PathMerger.h"
#include "Update/ScopeSet.h"
#include "Update/Substitution.h"
#include "salvor/Update/Cloning.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace salvor {

/// How many phis are looked through to see that one is a constant.
constexpr unsigned MaxPhiDepth = 2;
/// How many edges each of them may have.
constexpr unsigned MaxEdges = 96;

using Incoming = VariableValues::Incoming;

/// Whether \p A and \p B are equal on the edge from \p From to \p To.
static bool areEqual(Value *A, Value *B, BasicBlock &From, BasicBlock &To,
                     unsigned Depth = MaxPhiDepth) {
  if (isa<Constant>(A))
    std::swap(A, B);
  if (A == B || B == constantOnEdge(*A, From, To))
    return true;
  auto *Phi = dyn_cast<PHINode>(A);
  return Phi && Depth && isa<Constant>(B) &&
         Phi->getNumIncomingValues() <= MaxEdges &&
         all_of(Phi->incoming_values(), [&](Use &Input) {
           return areEqual(Input, B, *Phi->getIncomingBlock(Input),
                           *Phi->getParent(), Depth - 1);
         });
}

/// The value at \p Join that equals operand \p Number on each of \p Edges.
static Value *joinOperand(BasicBlock &Join, ArrayRef<Incoming> Edges,
                          unsigned Number) {
  auto IsRight = [&](Value *Candidate) {
    return Candidate && all_of(Edges, [&](const Incoming &Edge) {
             return areEqual(Candidate->DoPHITranslation(&Join, Edge.first),
                             Edge.second->operands()[Number], *Edge.first,
                             Join);
           });
  };
  for (PHINode &Phi : Join.phis())
    if (IsRight(&Phi))
      return &Phi;
  Value *First = Edges.front().second->operands()[Number];
  if (all_of(Edges, [&](const Incoming &Edge) {
        return Edge.second->operands()[Number] == First;
      }))
    return First;
  for (auto [From, Has] : Edges) {
    Value *V = Has->operands()[Number];
    if (Value *Known = isa<Constant>(V) ? V : constantOnEdge(*V, *From, Join))
      return IsRight(Known) ? Known : nullptr;
  }
  return nullptr;
}

/// Joins descriptions that differ only in their operands.
static std::optional<Description> joinOperands(BasicBlock &Join,
                                               ArrayRef<Incoming> Edges) {
  Description Joined = *Edges.front().second;
  size_t NumOperands = Joined.operands().size();
  if (any_of(Edges, [&](const Incoming &Edge) {
        return Edge.second->Expression != Joined.Expression ||
               Edge.second->operands().size() != NumOperands;
      }))
    return std::nullopt;
  SmallVector<ValueAsMetadata *, 2> Operands;
  for (unsigned Number = 0; Number < NumOperands; ++Number) {
    Value *Operand = joinOperand(Join, Edges, Number);
    if (!Operand)
      return std::nullopt;
    Operands.push_back(ValueAsMetadata::get(Operand));
  }
  if (isa<DIArgList>(Joined.Operands))
    Joined.Operands = DIArgList::get(Join.getContext(), Operands);
  else
    Joined.Operands = Operands.front();
  return Joined;
}

/// Joins any descriptions of values, through phis or by the branches taken.
static std::optional<Description> joinTerms(BasicBlock &Join,
                                            ArrayRef<Incoming> Edges,
                                            const DominatorTree &Dominators) {
  Description Joined = *Edges.front().second;
  const DataLayout &Layout = Join.getDataLayout();
  RecordEditor Editor(Layout);
  SmallDenseMap<const BasicBlock *, Term, 4> OnEdge;
  for (auto [From, Has] : Edges) {
    std::unique_ptr<DbgVariableRecord> Record(Has->create());
    Term T = Editor.read(*Record, [&](const Value *V) {
      const Value *Known = constantOnEdge(*const_cast<Value *>(V), *From, Join);
      return Editor.leaf(Known ? Known : V);
    });
    Term First = OnEdge.empty() ? T : OnEdge.lookup(Edges.front().first);
    if (!T || T->is(Op::Load) || T->width() != First->width())
      return std::nullopt;
    OnEdge[From] = T;
  }
  SmallPtrSet<const Instruction *, 1> Gone;
  Term T = PathMerger(Editor, Dominators, Gone)
               .merge(Join, [&](const BasicBlock &From) {
                 return OnEdge.lookup(&From);
               });
  // These could take several records.
  if (!T || Joined.Expression->isFragment() ||
      T->width() > Layout.getPointerSizeInBits())
    return std::nullopt;
  DbgVariableRecord &Record = Joined.insert(Join.getFirstInsertionPt());
  bool IsWritten = Editor.write(Record, T);
  Joined.Expression = Record.getExpression();
  Joined.Operands = Record.getRawLocation();
  Record.eraseFromParent();
  return IsWritten ? std::optional(Joined) : std::nullopt;
}

/// Whether \p Join starts with a record that replaces \p D.
static bool redefines(BasicBlock &Join, const Description &D) {
  return any_of(filterDbgVars(Join.getFirstInsertionPt()->getDbgRecordRange()),
                [&](DbgVariableRecord &Record) {
                  return variableOf(Record) == variableOf(D) &&
                         Record.getFragment() ==
                             D.Expression->getFragmentInfo();
                });
}

void describeJoins(Function &F, const DenseSet<VariableId> &Variables) {
  std::optional<DominatorTree> Dominators;
  ScopeSet Scopes;
  BasicBlock *ScopesOf = nullptr;
  auto Merge = [&](BasicBlock &Join,
                   ArrayRef<Incoming> Edges) -> std::optional<Description> {
    const Description &First = *Edges.front().second;
    if (Join.getFirstInsertionPt() == Join.end() || redefines(Join, First))
      return std::nullopt;
    if (std::optional<Description> Joined = joinOperands(Join, Edges))
      return Joined;
    // Most variables that differ at a join have gone out of scope before it.
    if (std::exchange(ScopesOf, &Join) != &Join)
      Scopes = ScopeSet(&Join);
    if (!Scopes.sees(variableOf(First)))
      return std::nullopt;
    if (!Dominators)
      Dominators.emplace(F);
    return joinTerms(Join, Edges, *Dominators);
  };
  VariableValues(
      F, [&](VariableId Variable) { return Variables.contains(Variable); },
      Merge)
      .forEachMerged([](BasicBlock &Join, const Description &D) {
        D.insert(Join.getFirstInsertionPt());
      });
}

} // namespace salvor
