//===- Checker.cpp - Judges changes to a module's functions ---------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Checker.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace salvor::check {

json::Value toJSON(const Settings &S) {
  return json::Object{{"wanted", uint64_t(S.Wanted.to_ulong())},
                      {"effort", S.Effort},
                      {"variables", S.HasVariables},
                      {"folder", S.Folder},
                      {"save", S.SaveAt}};
}

bool fromJSON(const json::Value &V, Settings &S, json::Path P) {
  json::ObjectMapper O(V, P);
  uint64_t Wanted = 0;
  bool IsValid = O && O.map("wanted", Wanted) && O.map("effort", S.Effort) &&
                 O.map("variables", S.HasVariables) &&
                 O.map("folder", S.Folder) && O.map("save", S.SaveAt);
  S.Wanted = Wanted;
  return IsValid;
}

/// A small module gets more inputs, as it takes no time anyway.
static unsigned spareEffort(const Module &M) {
  return std::clamp(1000 / (M.getInstructionCount() + 1), 1U, 8U);
}

Checker::Checker(const Module &M, const Settings &S, Log &Results, bool ByShape)
    : Results(Results), Nodes(ByShape),
      Rules{
          {Nodes, M.getDataLayout()},
          {M.getDataLayout().getPointerSizeInBits(), M.getDwarfVersion() >= 5},
          S.Wanted,
          unsigned(S.Effort) * spareEffort(M)},
      CanRun(M.getDataLayout().isLittleEndian() &&
             is_contained({32U, 64U}, Rules.Target.Width)) {}

std::optional<Finding> Checker::checkExpression(const DILocalVariable &Variable,
                                                const DILocation *At,
                                                const DIExpression &Expression,
                                                unsigned NumOperands,
                                                bool IsIndirect) {
  if (!Expression.getNumElements())
    return std::nullopt;
  auto [It, IsNew] =
      Faults.try_emplace({&Expression, (2 * NumOperands) + IsIndirect});
  if (IsNew)
    It->second =
        evaluateExpression(Expression,
                           SmallVector<std::optional<uint64_t>, 4>(NumOperands),
                           IsIndirect, Rules.Target)
            .Fault;
  StringRef Fault = It->second;
  if (auto Part = Fault.empty() ? Expression.getFragmentInfo() : std::nullopt;
      Part && Part->endInBits() > Variable.getSizeInBits().value_or(-1))
    Fault = "has a fragment that ends outside the variable";
  if (Fault.empty() ||
      !Rejected
           .insert(hash_combine(Variable.getName(), Variable.getLine(), Fault))
           .second)
    return std::nullopt;
  Finding F{.Category = InvalidExpression,
            .Cause = Fault.starts_with("mixes") ? "mixed-types" : "malformed",
            .Variable = Variable.getName().str(),
            .Remedy = "write the expression with salvor::RecordEditor, or kill "
                      "the record"};
  F.Message = "the expression of '" + F.Variable + "' " + Fault.str();
  F.locate(At);
  if (!F.Column && Variable.getLine())
    F.Line = Variable.getLine();
  return F;
}

void Checker::checkExpressions(const Change &C) {
  for (const Record &R : C.After.Records.All) {
    std::optional<Finding> F =
        R.IsKilled ? std::nullopt
                   : checkExpression(*R.Variable, R.At, *R.Expression,
                                     R.Operands.size(), R.IsDeclare);
    if (!F || C.Pass.Sees == PassRun::Unseen)
      continue;
    C.Pass.blame(*F, *C.After.Code);
    addRecords(*F, C, R);
    Results.add(*F);
  }
}

/// Whether the pass has made a constant of something that only other functions
/// determine. The function may then never get the inputs of its trials.
static bool usesOtherFunctions(const Change &C) {
  auto IsFolded = [](const Node *N) {
    return N->Replacement && N->Replacement->Is <= Node::Global;
  };
  if (C.After.Code->hasLocalLinkage() && any_of(C.Before.Arguments, IsFolded))
    return true;
  return any_of(C.Before.Insts, [&](const Inst &I) {
    return (I.isCall() || I.Opcode == Instruction::Load) &&
           I.Operands.back()->Is == Node::Global && IsFolded(I.Self);
  });
}

void Checker::judge(const Change &C, Trials &Runs) {
  KindSet Wanted = Rules.Wanted;
  if (Wanted[InvalidExpression])
    checkExpressions(C);
  if (C.Pass.Sees != PassRun::Unseen) {
    if (Wanted[LostLocation] || Wanted[WrongLocation])
      checkLocations(C, Wanted);
    if (Wanted[WrongScope])
      checkScopes(C);
    if (Wanted[LostVariable] || Wanted[InvalidExpression])
      checkRecords(C, Wanted);
  }
  if (!(Wanted[WrongValue] || Wanted[WrongLocation]) ||
      !C.After.Code->getSubprogram())
    return;
  bool IsJudged =
      !C.Before.Insts.empty() &&
      (C.Pass.Sees == PassRun::OneFunction ||
       (C.Pass.Sees == PassRun::WholeModule && !usesOtherFunctions(C)));
  if (C.Pass.Sees != PassRun::Unseen && (!IsJudged || !CanRun))
    Results.undecided(WrongValue);
  if (CanRun)
    runTrials(Rules, Runs, C, IsJudged);
}

void Checker::judge(const PassRun &Pass, ArrayRef<Function *> Changed,
                    ArrayRef<const Node *> Gone) {
  // Code may move between functions, so all are linked before any is judged.
  SmallVector<const Snapshot *, 1> Sources;
  for (const Node *N : Gone)
    Sources.push_back(Functions[N].Last.get());
  for (Function *F : Changed)
    Sources.push_back(Functions[&Nodes.node(*F)].Last.get());
  for (const Snapshot *S : Sources)
    S->link(&Node::Before);
  SmallVector<std::unique_ptr<Snapshot>, 1> Taken;
  for (Function *F : Changed)
    Taken.push_back(Nodes.take(*F));

  for (auto [F, After] : zip(Changed, Taken)) {
    History &Own = Functions[&Nodes.node(*F)];
    judge({Pass, *Own.Last, *After, Sources, Results}, Own.Runs);
  }

  for (const Snapshot *S : Sources)
    S->link(&Node::Before, false);
  for (auto [F, After] : zip(Changed, Taken)) {
    After->link(&Node::After, false);
    Functions[&Nodes.node(*F)].Last = std::move(After);
  }
  for (const Node *N : Gone)
    Functions.erase(N);
}

} // namespace salvor::check
