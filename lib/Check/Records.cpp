//===- Records.cpp - Lost variables, and split fragments ------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A record that is killed or deleted is a loss only if an expression can still
// say what it said: its operands are there and unchanged, or are integer
// arithmetic on such values.
//
//===----------------------------------------------------------------------===//

#include "Check/Change.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace salvor::check {
namespace {

/// The most instructions that are looked through to describe one value.
constexpr unsigned MaxExpansion = 8;

/// The records of one variable.
struct Sides {
  SmallVector<const Record *, 4> Before, After;
};

class RecordCheck {
public:
  explicit RecordCheck(const Change &C) : C(C) {}
  void checkLosses(const Sides &Records);
  void checkSplits(const Sides &Records);

private:
  bool dominates(const Inst &I, const Node &Block);
  bool canDescribe(const Node &N, const Node &Block, unsigned &Budget);
  bool isScopeAlive(const Record &R);
  void checkKill(const Record &Old, const Record &New);
  void checkPromotion(const Record &Old);
  bool report(StringRef Cause, const Record &Old, ArrayRef<Node *> Operands,
              const Record *New);

  const Change &C;
  std::optional<DominatorTree> Dominators;
  /// The scopes that have code after the pass, by their shapes.
  DenseSet<uint64_t> Alive;
};

} // namespace

/// Whether a stack of \p StackWidth bits can do what \p I does.
static bool isArithmetic(const Inst &I, unsigned StackWidth) {
  auto Fits = [&](const Node *N) {
    return N->Ty->isIntOrPtrTy() && N->Ty->getScalarSizeInBits() <= StackWidth;
  };
  return (Instruction::isBinaryOp(I.Opcode) || Instruction::isCast(I.Opcode) ||
          is_contained<unsigned>({Instruction::ICmp, Instruction::Select,
                                  Instruction::GetElementPtr},
                                 I.Opcode)) &&
         I.Opcode != Instruction::AddrSpaceCast &&
         is_contained({32U, 64U}, StackWidth) && Fits(I.Self) &&
         all_of(I.Operands, Fits);
}

/// Whether the instruction \p N is where it was and computes what it did.
static bool isUnchanged(const Node &N) {
  return N.After && N.After->Block == N.Before->Block &&
         N.After->Predicate == N.Before->Predicate &&
         equal(N.Before->Operands, N.After->Operands,
               [](Node *A, Node *B) { return A->latest() == B; });
}

bool RecordCheck::dominates(const Inst &I, const Node &Block) {
  if (!Dominators)
    Dominators.emplace(*C.After.Code);
  return Block.After && Dominators->dominates(I.Code->getParent(),
                                              Block.After->Code->getParent());
}

/// Whether a record in \p Block can have what \p N was.
bool RecordCheck::canDescribe(const Node &N, const Node &Block,
                              unsigned &Budget) {
  if (N.Is == Node::Data)
    return !isa<UndefValue>(N.get());
  if (N.Is == Node::Argument)
    return is_contained(C.After.Arguments, &N) && !N.Replacement;
  // A value that the pass has proved undefined is no loss.
  if (N.Is != Node::Instruction || !N.Before ||
      (N.After && N.Replacement && N.Replacement->Is == Node::Data))
    return false;
  if (isUnchanged(N) && dominates(*N.After, Block))
    return true;
  if (!Budget ||
      !isArithmetic(*N.Before,
                    C.After.Code->getDataLayout().getPointerSizeInBits()))
    return false;
  --Budget;
  return all_of(N.Before->Operands, [&](const Node *Operand) {
    return canDescribe(*Operand, Block, Budget);
  });
}

bool RecordCheck::isScopeAlive(const Record &R) {
  if (Alive.empty()) {
    DenseSet<std::pair<const void *, const void *>> Seen;
    for (const Inst &I : C.After.Insts) {
      if (!I.At || !I.isCode() || I.isJump() ||
          !Seen.insert({I.At->getScope(), I.At->getInlinedAt()}).second)
        continue;
      auto Shape = shapeOf(I.At->getScope(), I.At->getInlinedAt());
      for (size_t Depth : seq(Shape.size() + 1))
        Alive.insert(hash_combine_range(drop_begin(Shape, Depth)));
    }
  }
  return Alive.contains(hash_combine_range(
      shapeOf(R.Variable->getScope(), R.At->getInlinedAt())));
}

/// Reports the loss of \p Old if \p Operands can be described.
bool RecordCheck::report(StringRef Cause, const Record &Old,
                         ArrayRef<Node *> Operands, const Record *New) {
  unsigned Budget = MaxExpansion;
  const Node &Block = *C.Before.Insts[Old.Position].Block;
  if (!all_of(Operands,
              [&](Node *N) { return canDescribe(*N, Block, Budget); }) ||
      !isScopeAlive(Old))
    return false;
  const auto *Gone = find_if(
      Operands, [](const Node *N) { return N->Before && !isUnchanged(*N); });
  bool IsThere = Gone == Operands.end();
  Finding F = C.finding(
      LostVariable, IsThere ? Cause : "not-salvaged",
      IsThere || !(*Gone)->Before->line() ? Old.At : (*Gone)->Before->At);
  if (!F.Column)
    F.Line = Old.Variable->getLine() ? Old.Variable->getLine() : F.Line;
  F.Variable = Old.Variable->getName();
  F.Message = "'" + F.Variable + "' becomes unavailable, though " +
              (IsThere ? "its value is still there"
                       : "its value follows from others that are still there");
  if (IsThere)
    F.Remedy = Operands.empty() ? "keep the record"
                                : "keep a record of " + show(*Operands[0]);
  else
    F.Remedy = std::string("put the '") +
               Instruction::getOpcodeName((*Gone)->Before->Opcode) +
               "' into the record's expression, as salvor::salvageRecords does";
  addToExcerpt(F.Before, C.Before, Old, &Node::Before);
  if (New)
    addToExcerpt(F.After, C.After, *New, &Node::After);
  else
    F.After = {"(no record of " + F.Variable + ")"};
  C.Results.add(F);
  return true;
}

void RecordCheck::checkKill(const Record &Old, const Record &New) {
  if (Old.IsKilled || !New.IsKilled || Old.IsDeclare)
    return;
  // It does not matter if another record follows at once.
  for (const Record &Next : C.After.Records.at(New.Position))
    if (&Next > &New && Next.Number == New.Number &&
        DIExpression::fragmentsOverlap(Next.fragment(), New.fragment()))
      return;
  // Where code has come or gone, equal numbers of records may be a coincidence.
  const Inst *Was = C.Before.Insts[Old.Position].Self->After;
  const Node &Block = *C.After.Insts[New.Position].Block;
  if (Block.Before->Self == Block.After->Self ||
      (Was && Was->Block == &Block && !Was->Code->isTerminator()))
    report("killed", Old, Old.Operands, &New);
}

/// The variable of \p Old has left its stack slot without a trace.
void RecordCheck::checkPromotion(const Record &Old) {
  const Node *Slot = Old.Operands[0];
  if (Slot->After || Slot->Is == Node::Argument) {
    report("deleted", Old, Old.Operands, nullptr);
    return;
  }
  for (const Inst &I : C.Before.Insts)
    if (I.Opcode == Instruction::Store && I.Operands[1] == Slot &&
        I.Block->After &&
        report("promoted", Old, I.Operands.take_front(), nullptr))
      return;
}

void RecordCheck::checkLosses(const Sides &Records) {
  // The inliner deletes the code behind a call that does not return.
  if (Records.After.empty() && C.Pass.Sees != PassRun::Interprocedural) {
    for (const Record *Old : Records.Before) {
      const Inst *End = C.Before.Insts[Old->Position].Block->After;
      if (Old->IsKilled || !End || End->Code->getFunction() != C.After.Code ||
          End->Opcode == Instruction::Unreachable)
        continue;
      if (Old->IsDeclare)
        return checkPromotion(*Old);
      if (report("deleted", *Old, Old->Operands, nullptr))
        return;
    }
    return;
  }
  // The records of a block correspond if their number is the same.
  SmallDenseMap<const Node *, Sides, 4> Blocks;
  for (const Record *R : Records.Before)
    Blocks[C.Before.Insts[R->Position].Block].Before.push_back(R);
  for (const Record *R : Records.After)
    Blocks[C.After.Insts[R->Position].Block].After.push_back(R);
  for (const Record *New : Records.After) {
    const Sides &Block = Blocks[C.After.Insts[New->Position].Block];
    if (New != Block.After.front() || Block.Before.size() != Block.After.size())
      continue;
    auto IsKilled = [](const Record *R) { return R->IsKilled; };
    if (count_if(Block.After, IsKilled) > count_if(Block.Before, IsKilled))
      for (auto [Old, Now] : zip(Block.Before, Block.After))
        if (Old->fragment() == Now->fragment())
          checkKill(*Old, *Now);
  }
}

/// The arithmetic of \p Expression, without its literals and its fragment.
static SmallVector<uint64_t, 8> arithmeticOf(const DIExpression &Expression) {
  SmallVector<uint64_t, 8> Operations;
  for (DIExpression::ExprOperand Op : Expression.expr_ops())
    if (Op.getOp() != DW_OP_LLVM_fragment && Op.getOp() != DW_OP_constu &&
        Op.getOp() != DW_OP_consts)
      Operations.push_back(Op.getOp());
  return Operations;
}

/// Whether \p New does to a part of the variable what \p Old did to all of it,
/// though bits cross the boundary.
static bool splitsCarry(const Record &Old, const Record &New) {
  auto Whole = Old.fragment(), Part = New.fragment();
  if (Old.IsKilled || !Old.Expression->isImplicit() || Part == Whole ||
      Part.startInBits() < Whole.startInBits() ||
      Part.endInBits() > Whole.endInBits() || Old.Operands == New.Operands)
    return false;
  auto Operations = arithmeticOf(*Old.Expression);
  return Operations == arithmeticOf(*New.Expression) &&
         any_of(Operations, [&](uint64_t Op) {
           if (Op == DW_OP_shr || Op == DW_OP_shra)
             return Part.endInBits() < Whole.endInBits();
           return Part.startInBits() > Whole.startInBits() &&
                  is_contained<uint64_t>({DW_OP_plus, DW_OP_plus_uconst,
                                          DW_OP_minus, DW_OP_mul, DW_OP_shl},
                                         Op);
         });
}

void RecordCheck::checkSplits(const Sides &Records) {
  constexpr size_t MaxPairs = 4096;
  if (none_of(Records.After,
              [](const Record *R) { return R->Expression->isFragment(); }))
    return;
  if (Records.Before.size() * Records.After.size() > MaxPairs)
    return C.Results.undecided(InvalidExpression);
  for (const Record *New : Records.After) {
    if (New->IsKilled || !New->Expression->isFragment() ||
        any_of(Records.Before, [&](const Record *Old) {
          return Old->fragment() == New->fragment();
        }))
      continue;
    for (const Record *Old : Records.Before) {
      if (!splitsCarry(*Old, *New))
        continue;
      Finding F = C.finding(InvalidExpression, "split-carry", New->At);
      F.Variable = New->Variable->getName();
      F.Message = "the record of '" + F.Variable +
                  "' is split into fragments across a shift or a carry";
      F.Remedy = "spell out the bits that cross, as salvor::splitRecords does";
      addRecords(F, C, *New);
      return C.Results.add(F);
    }
  }
}

void checkRecords(const Change &C, KindSet Wanted) {
  // Only a variable whose counts have changed deserves a closer look.
  struct Counts {
    int Live = 0, Killed = 0;
  };
  DenseMap<unsigned, Counts> Growth(C.Before.Records.All.size());
  auto Count = [&](const Snapshot &S, int Step) {
    for (const Record &R : S.Records.All) {
      Counts &Of = Growth[R.Number];
      (R.IsKilled ? Of.Killed : Of.Live) += Step;
    }
  };
  Count(C.Before, -1);
  Count(C.After, 1);
  MapVector<unsigned, Sides> Changed;
  for (const Record &R : C.Before.Records.All)
    if (Counts Of = Growth[R.Number]; Of.Live || Of.Killed)
      Changed[R.Number].Before.push_back(&R);
  if (Changed.empty())
    return;
  for (const Record &R : C.After.Records.All)
    if (auto *It = Changed.find(R.Number); It != Changed.end())
      It->second.After.push_back(&R);

  RecordCheck Check(C);
  for (const auto &[Number, Records] : Changed) {
    if (Wanted[LostVariable])
      Check.checkLosses(Records);
    if (Wanted[InvalidExpression] && Growth[Number].Live > 0)
      Check.checkSplits(Records);
  }
}

} // namespace salvor::check
