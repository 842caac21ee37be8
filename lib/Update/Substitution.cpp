//===- Substitution.cpp - Records over other values -----------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Update/Substitution.h"
#include "salvor/Term/Invert.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace salvor {

/// How many instructions may lie between a value and those that give it.
constexpr unsigned MaxDepth = 4;
/// How many branches before an edge are asked what they imply.
constexpr unsigned MaxBranches = 4;

static Constant *constantIf(Value &V, Value &Condition, bool Holds,
                            unsigned Depth) {
  if (&V == &Condition)
    return ConstantInt::getBool(V.getContext(), Holds);
  if (auto *Test = dyn_cast<ICmpInst>(&Condition)) {
    bool IsEqual =
        Test->getPredicate() == (Holds ? CmpInst::ICMP_EQ : CmpInst::ICMP_NE);
    Value *Other = Test->getOperand(1);
    return IsEqual && Test->getOperand(0) == &V && !isa<UndefValue>(Other)
               ? dyn_cast<Constant>(Other)
               : nullptr;
  }
  auto *Both = dyn_cast<BinaryOperator>(&Condition);
  if (!Both || !Depth ||
      Both->getOpcode() != (Holds ? Instruction::And : Instruction::Or))
    return nullptr;
  Constant *First = constantIf(V, *Both->getOperand(0), Holds, Depth - 1);
  return First ? First : constantIf(V, *Both->getOperand(1), Holds, Depth - 1);
}

static Constant *constantIfTaken(Value &V, const BasicBlock &From,
                                 const BasicBlock &To) {
  auto *Jump = const_cast<Instruction *>(From.getTerminator());
  if (auto *Switch = dyn_cast<SwitchInst>(Jump))
    return Switch->getCondition() == &V
               ? Switch->findCaseDest(const_cast<BasicBlock *>(&To))
               : nullptr;
  auto *Branch = dyn_cast<BranchInst>(Jump);
  if (!Branch || From.getUniqueSuccessor())
    return nullptr;
  return constantIf(V, *Branch->getCondition(), Branch->getSuccessor(0) == &To,
                    MaxDepth);
}

Constant *constantOnEdge(Value &V, const BasicBlock &From,
                         const BasicBlock &To) {
  const auto *Definition = dyn_cast<Instruction>(&V);
  const BasicBlock *Earlier = &From, *Later = &To;
  for (unsigned Step = 0; Earlier && Step < MaxBranches; ++Step) {
    if (Constant *Known = constantIfTaken(V, *Earlier, *Later))
      return Known;
    // Above its definition, V is the value of an earlier trip.
    if (Definition && Definition->getParent() == Earlier)
      break;
    Later = std::exchange(Earlier, Earlier->getSinglePredecessor());
  }
  return nullptr;
}

static Value *holderOf(const Value &V, Substitution::Finder Find) {
  auto &Mutable = const_cast<Value &>(V);
  return isa<Constant>(V) ? &Mutable : Find(Mutable);
}

Term Substitution::express(const Value *V, Finder Find, unsigned Depth) {
  if (Value *Holder = holderOf(*V, Find))
    return Editor.leaf(Holder);
  if (Term Known = Recovered.lookup(V))
    return Known;
  if (!Depth)
    return nullptr;
  return lift(Editor.terms(), *V, Layout, [&](const Value *Operand) {
    return express(Operand, Find, Depth - 1);
  });
}

bool Substitution::canExpress(Value &V, Finder Find) {
  return holderOf(V, Find) || express(&V, Find, MaxDepth);
}

void Substitution::workBackFrom(const Value &Result, Term Known, Finder Find,
                                unsigned Depth) {
  const Value *Missing = nullptr;
  Term Whole = lift(Editor.terms(), Result, Layout, [&](const Value *Operand) {
    if (Term Held = express(Operand, Find, /*Depth=*/0))
      return Held;
    // One equation gives one unknown.
    return Missing && Missing != Operand ? nullptr
                                         : Editor.leaf(Missing = Operand);
  });
  if (!Whole || !Missing)
    return;
  Term Part = Editor.leaf(Missing);
  Term Solved = invert(Editor.terms(), Whole, Known, Part);
  if (!Solved || Solved->width() != Part->width() ||
      anySubterm(Solved, [&](Term T) { return T == Part; }))
    return;
  Recovered[Missing] = Solved;
  if (Depth)
    workBackFrom(*Missing, Solved, Find, Depth - 1);
}

void Substitution::workBackFrom(Value &Result, Value &Holder, Finder Find) {
  workBackFrom(Result, Editor.leaf(&Holder), Find, MaxDepth);
}

bool Substitution::rewrite(DbgVariableRecord &Record, Finder Find) {
  if (Record.isDbgAssign() && !Record.isKillAddress()) {
    if (Value *Address = holderOf(*Record.getAddress(), Find))
      Record.setAddress(Address);
    else
      Record.setKillAddress();
  }
  SmallVector<Value *, 4> Holders;
  for (Value *Operand : Record.location_ops())
    Holders.push_back(holderOf(*Operand, Find));
  if (!is_contained(Holders, nullptr)) {
    // By position, since one operand's holder may be another operand.
    for (auto [Number, Holder] : enumerate(Holders))
      if (Holder != Record.getVariableLocationOp(Number))
        Record.replaceVariableLocationOp(Number, Holder);
    return true;
  }
  Term T = Editor.read(Record, [&](const Value *Operand) {
    return express(Operand, Find, MaxDepth);
  });
  if (T)
    Editor.write(Record, T);
  return T;
}

void Substitution::rewriteOrKill(DbgVariableRecord &Record, Finder Find) {
  if (!rewrite(Record, Find))
    Editor.write(Record, nullptr);
}

} // namespace salvor
