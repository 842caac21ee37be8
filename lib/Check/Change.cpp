//===- Change.cpp - Excerpts of a change ----------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The IR from before a pass is gone, so both sides are printed from snapshots.
// A value without a name has the same number on both.
//
//===----------------------------------------------------------------------===//

#include "Check/Change.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace salvor::check {

/// The most records, and operands of an instruction, that an excerpt has.
constexpr size_t MaxRecords = 4, MaxOperands = 10;

void PassRun::blame(Finding &F, const Function &Code) const {
  F.Pass = Name;
  F.Step = Step;
  F.Function = Code.getName();
  if (DISubprogram *Own = Code.getSubprogram(); Own && F.File.empty())
    F.locate(DILocation::get(Own->getContext(), Own->getLine(), 0, Own));
}

Finding Change::finding(Kind K, StringRef Cause, const DILocation *At) const {
  Finding F{.Category = K, .Cause = Cause.str()};
  F.locate(At);
  Pass.blame(F, *After.Code);
  return F;
}

std::string show(const Node &N) {
  std::string Text;
  raw_string_ostream OS(Text);
  if (N.Is == Node::Data)
    N.get()->printAsOperand(OS, /*PrintType=*/false);
  else if (N.Is == Node::Constant)
    OS << "<constant>";
  else if (OS << (N.Is == Node::Global ? '@' : '%'); N.Name.empty())
    OS << (N.Is == Node::Block      ? "b"
           : N.Is == Node::Argument ? "a"
                                    : "v")
       << N.Id;
  else
    OS << N.Name;
  return Text;
}

std::string show(const DILocation *At) {
  if (!At)
    return "no location";
  std::string Text;
  raw_string_ostream OS(Text);
  for (; At; At = At->getInlinedAt()) {
    OS << At->getLine() << ':' << At->getColumn() << " in ";
    const DILocalScope *Scope = At->getScope()->getNonLexicalBlockFileScope();
    if (const auto *Block = dyn_cast<DILexicalBlock>(Scope))
      OS << "block " << Block->getLine() << " of ";
    OS << Scope->getSubprogram()->getName()
       << (At->getInlinedAt() ? ", inlined at " : "");
  }
  return Text;
}

std::string show(const DIExpression &Expression) {
  std::string Text;
  raw_string_ostream OS(Text);
  if (!Expression.isValid()) {
    interleaveComma(Expression.getElements(), OS);
    return Text;
  }
  interleaveComma(Expression.expr_ops(), OS, [&](DIExpression::ExprOperand Op) {
    StringRef Name = dwarf::OperationEncodingString(Op.getOp());
    Name.consume_front("DW_OP_");
    Name.consume_front("LLVM_");
    OS << Name;
    if (Op.getOp() == dwarf::DW_OP_LLVM_convert)
      OS << (Op.getArg(1) == dwarf::DW_ATE_signed ? " s" : " u")
         << Op.getArg(0);
    else
      for (unsigned Index : seq(Op.getNumArgs()))
        OS << ' ' << int64_t(Op.getArg(Index));
  });
  return Text;
}

static void printOperands(raw_ostream &OS, ArrayRef<Node *> Operands) {
  interleaveComma(Operands.take_front(MaxOperands), OS,
                  [&](const Node *N) { OS << show(*N); });
  if (Operands.size() > MaxOperands)
    OS << ", ...";
}

std::string show(const Inst &I) {
  std::string Text;
  raw_string_ostream OS(Text);
  OS << show(*I.Block).substr(1) << ": ";
  if (!I.Self->Ty->isVoidTy())
    OS << show(*I.Self) << " = ";
  OS << Instruction::getOpcodeName(I.Opcode) << ' ';
  if (I.Opcode == Instruction::ICmp || I.Opcode == Instruction::FCmp)
    OS << CmpInst::Predicate(I.Predicate) << ' ' << *I.Operands[0]->Ty << ' ';
  else if (Instruction::isCast(I.Opcode) || I.Opcode == Instruction::Store)
    OS << *I.Operands[0]->Ty << ' ';
  else if (!I.Self->Ty->isVoidTy())
    OS << *I.Self->Ty << ' ';
  if (I.isCall()) {
    OS << show(*I.Operands.back()) << '(';
    printOperands(OS,
                  I.Operands.drop_back(I.Opcode == Instruction::Call ? 1 : 3));
    OS << ')';
  } else if (I.Opcode == Instruction::Br && !I.isJump()) {
    printOperands(OS, {I.Operands[0], I.Operands[2], I.Operands[1]});
  } else {
    printOperands(OS, I.Operands);
  }
  if (Instruction::isCast(I.Opcode))
    OS << " to " << *I.Self->Ty;
  OS << "  ; " << show(I.At);
  return Text;
}

static std::string show(const Snapshot &S, const Record &R) {
  std::string Text;
  raw_string_ostream OS(Text);
  OS << show(*S.Insts[R.Position].Block).substr(1) << ": #dbg_"
     << (R.IsDeclare ? "declare("
         : R.HasHome ? "assign("
                     : "value(")
     << R.Variable->getName() << " = " << (R.IsKilled ? "poison" : "");
  printOperands(OS, R.Operands);
  if (R.Expression->getNumElements())
    OS << "; " << show(*R.Expression);
  OS << ')';
  return Text;
}

void addToExcerpt(std::vector<std::string> &Lines, const Snapshot &S,
                  const Record &R, const Inst *Node::*Side) {
  for (const Node *N : R.Operands)
    if (N->*Side && !is_contained(Lines, show(*(N->*Side))))
      Lines.push_back(show(*(N->*Side)));
  Lines.push_back(show(S, R));
}

/// Adds the instructions of \p S that the other side lacks or has elsewhere.
static void addChangedCode(std::vector<std::string> &Lines, const Snapshot &S,
                           const Inst *Node::*Other) {
  size_t Limit = Lines.size() + MaxRecords;
  for (bool WantsEffects : {true, false})
    for (const Inst &I : S.Insts) {
      const Inst *Same = I.Self->*Other;
      if (Lines.size() < Limit &&
          (I.Opcode == Instruction::Store || I.isCall()) == WantsEffects &&
          (!Same || Same->Block != I.Block || Same->Operands != I.Operands))
        Lines.push_back(show(I));
    }
}

void addRecords(Finding &F, const Change &C, const Record &Focus) {
  using Shown = std::vector<std::pair<const Record *, std::string>>;
  auto Collect = [&](const Snapshot &S) {
    constexpr size_t MaxCompared = 64;
    Shown All;
    for (const Record &R : S.Records.All)
      if (R.Number == Focus.Number &&
          (&R == &Focus || All.size() < MaxCompared) &&
          DIExpression::fragmentsOverlap(R.fragment(), Focus.fragment()))
        All.emplace_back(&R, show(S, R));
    return All;
  };
  const Node *Block = C.After.Insts[Focus.Position].Block;
  auto Fill = [&](std::vector<std::string> &Lines, const Snapshot &S,
                  const Inst *Node::*Side, const Shown &Own,
                  const Shown &Other) {
    std::vector<std::tuple<bool, bool, bool, const Record *>> Ranked;
    for (const auto &[R, Text] : Own)
      Ranked.emplace_back(R != &Focus,
                          is_contained(make_second_range(Other), Text),
                          S.Insts[R->Position].Block != Block, R);
    sort(Ranked);
    Ranked.resize(std::min(Ranked.size(), MaxRecords));
    sort(Ranked, [](auto A, auto B) { return get<3>(A) < get<3>(B); });
    for (const auto &Entry : Ranked)
      addToExcerpt(Lines, S, *get<3>(Entry), Side);
    if (Own.empty())
      Lines.push_back("(no record of " + F.Variable + ")");
  };
  Shown Before = Collect(C.Before), After = Collect(C.After);
  Fill(F.Before, C.Before, &Node::Before, Before, After);
  Fill(F.After, C.After, &Node::After, After, Before);
  if (F.Before == F.After) {
    addChangedCode(F.Before, C.Before, &Node::After);
    addChangedCode(F.After, C.After, &Node::Before);
  }
}

} // namespace salvor::check
