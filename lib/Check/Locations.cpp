//===- Locations.cpp - Lost lines, and merges that keep one ---------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An instruction may lose its line for good reasons, so a loss is reported only
// if its origins are known: the deleted instructions whose work it now does.
//
//===----------------------------------------------------------------------===//

#include "Check/Change.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace salvor::check {
namespace {

using Origins = SmallVector<const Inst *, 2>;

/// More deleted instructions than this with one operand are not told apart.
constexpr size_t MaxOrigins = 8;

class LocationCheck {
public:
  LocationCheck(const Change &C, KindSet Wanted);
  void check(const Inst &I);

private:
  Origins originsOf(const Inst &I) const;
  const Inst *skippedJump(const Inst &I, const Origins &From) const;
  void checkSurvivor(const Inst &I, const Inst &Old);
  void checkNew(const Inst &I, const Origins &From);
  void checkMerge(const Inst &I, const Origins &From);
  bool hasCopy(const Inst &Old) const;
  bool areAlternatives(const Inst &A, const Inst &B, const Node &Into);
  void report(Kind K, StringRef Cause, const Inst &I, const Origins &From,
              const Twine &Message, StringRef Remedy);

  const Change &C;
  KindSet Wanted;
  /// The deleted instructions, by what replaced them and by keyOf.
  DenseMap<const Node *, Origins> ByReplacement, ByOperand;
  /// Each block's only predecessor before the pass, or null.
  DenseMap<const Node *, const Node *> OnlyPredecessor;
};

} // namespace

static bool isChoice(const Inst &I) {
  return I.Opcode == Instruction::Select || I.Opcode == Instruction::Switch ||
         (I.Opcode == Instruction::Br && !I.isJump());
}

/// The operand by which one can recognize an instruction whose value, if it has
/// any, need not be replaced: a condition, an address or a callee.
static const Node *keyOf(const Inst &I) {
  if (I.Opcode == Instruction::Store || I.isCall())
    return I.Operands.back()->latest();
  if (!isChoice(I))
    return nullptr;
  const Node *Condition = I.Operands[0]->latest();
  const Inst *Def = Condition->After;
  return Def && Def->Opcode == Instruction::Freeze ? Def->Operands[0]
                                                   : Condition;
}

/// Whether the terminator \p New can be \p Old in another form, and not a copy
/// of the one that came next.
static bool hasSameTargets(const Inst &New, const Inst &Old) {
  return all_of(New.Operands, [&](const Node *N) {
    return N->Is != Node::Block || is_contained(Old.Operands, N);
  });
}

/// Whether \p I is at \p Line in one of its frames.
static bool isAtLine(const Inst &I, unsigned Line) {
  const DILocation *At = I.At;
  while (At && At->getLine() != Line)
    At = At->getInlinedAt();
  return At;
}

LocationCheck::LocationCheck(const Change &C, KindSet Wanted)
    : C(C), Wanted(Wanted) {
  for (const Inst &Old : C.Before.Insts) {
    if (Old.Self->After)
      continue;
    if (Old.Self->Replacement && Old.Opcode != Instruction::PHI)
      ByReplacement[Old.Self->latest()].push_back(&Old);
    if (const Node *Key = keyOf(Old))
      ByOperand[Key].push_back(&Old);
  }
}

Origins LocationCheck::originsOf(const Inst &I) const {
  Origins From = ByReplacement.lookup(I.Self);
  auto Add = [&](const Inst *Old) {
    if (!is_contained(From, Old))
      From.push_back(Old);
  };
  if (auto It = ByOperand.find(keyOf(I));
      It != ByOperand.end() && It->second.size() <= MaxOrigins &&
      (I.Self->Ty->isVoidTy() || (From.empty() && I.isCall())))
    for (const Inst *Old : It->second)
      if (isChoice(I) ? isChoice(*Old) && Old->Block == I.Block
                      : Old->Opcode == I.Opcode)
        Add(Old);
  const Inst *End = I.Block->Before;
  if (I.Code->isTerminator() && End && !End->Self->After && !I.Self->Before &&
      (From.empty() || !End->isJump()) && hasSameTargets(I, *End))
    Add(End);
  return From;
}

/// The jump that \p I stands for too, if it is a select turned into a branch.
const Inst *LocationCheck::skippedJump(const Inst &I,
                                       const Origins &From) const {
  const Inst *End = I.Block->Before;
  bool IsUnfolded = I.Opcode == Instruction::Br && From.size() == 1 &&
                    From[0]->Opcode == Instruction::Select && End &&
                    End->isJump() && is_contained(I.Operands, End->Operands[0]);
  // If a new phi has taken the select's place, the jump came after that.
  const Node *Heir = IsUnfolded ? From[0]->Self->Replacement : nullptr;
  return IsUnfolded && (!Heir || Heir->Is == Node::Data) ? End : nullptr;
}

void LocationCheck::report(Kind K, StringRef Cause, const Inst &I,
                           const Origins &From, const Twine &Message,
                           StringRef Remedy) {
  if (!Wanted[K])
    return;
  Finding F = C.finding(K, Cause, I.line() ? I.At : From[0]->At);
  F.Message = Message.str();
  F.Remedy = Remedy;
  for (const Inst *Old : ArrayRef(From).take_front(MaxOrigins))
    F.Before.push_back(show(*Old));
  F.After = {show(I)};
  C.Results.add(F);
}

/// \p I has stayed in its block, and lost the line that it had as \p Old.
void LocationCheck::checkSurvivor(const Inst &I, const Inst &Old) {
  bool IsSame = equal(Old.Operands, I.Operands,
                      [](Node *A, Node *B) { return A->latest() == B; });
  bool KeepsMeaning = IsSame || (I.Code->mayHaveSideEffects() && !I.At);
  if (!KeepsMeaning || !originsOf(I).empty())
    return;
  report(LostLocation, "dropped", I, {&Old},
         Twine("'") + I.Code->getOpcodeName() +
             "' stays in its block but loses its line",
         "leave its location as it was");
}

/// \p I is new and has no location.
void LocationCheck::checkNew(const Inst &I, const Origins &From) {
  if (From.empty())
    return C.Results.undecided(LostLocation);
  bool IsInPlace =
      all_of(From, [&](const Inst *Old) { return Old->Block == I.Block; });
  bool HasOneLine = all_of(
      From, [&](const Inst *Old) { return Old->line() == From[0]->line(); });
  if (!all_of(From, [](const Inst *Old) { return Old->line(); }))
    return;
  std::string Start = (Twine("the new '") + I.Code->getOpcodeName() +
                       "' has no location, though ")
                          .str();
  if (HasOneLine && IsInPlace)
    report(LostLocation, "replaced", I, From,
           Start + "the '" + Instruction::getOpcodeName(From[0]->Opcode) +
               "' that it replaces had one",
           "give it the location of the instruction that it replaces");
  else if (IsInPlace && I.Code->isTerminator())
    report(LostLocation, "merged", I, From,
           Start + "all the instructions that it stands for had one",
           "give it their merged location, as salvor::setMergedLocation does");
}

/// Whether \p A and \p B were in two arms of a branch, or before two edges of a
/// join, so that one instruction in \p Into can stand for both.
bool LocationCheck::areAlternatives(const Inst &A, const Inst &B,
                                    const Node &Into) {
  if (A.Block == B.Block || A.Opcode != B.Opcode)
    return false;
  const Inst &EndA = *A.Block->Before, &EndB = *B.Block->Before;
  if (EndA.isJump() && EndB.isJump() && EndA.Operands[0] == EndB.Operands[0] &&
      (&Into == EndA.Operands[0] || !Into.Before))
    return true;
  if (OnlyPredecessor.empty())
    for (unsigned Index : seq(C.Before.numBlocks())) {
      const Inst &End = C.Before.block(Index).back();
      for (const Node *To : End.Operands)
        if (auto [It, IsNew] = OnlyPredecessor.try_emplace(To, End.Block);
            !IsNew)
          It->second = nullptr;
    }
  // An arm that has become unreachable is gone too, but need not be alike.
  return OnlyPredecessor.lookup(A.Block) == &Into &&
         OnlyPredecessor.lookup(B.Block) == &Into &&
         equal(A.Operands, B.Operands,
               [](Node *X, Node *Y) { return X->latest() == Y->latest(); });
}

/// Whether \p Old has been cloned, and so not merged.
bool LocationCheck::hasCopy(const Inst &Old) const {
  return any_of(C.After.Insts, [&](const Inst &I) {
    return !I.Self->Before && I.Opcode == Old.Opcode &&
           I.line() == Old.line() && I.At->getColumn() == Old.At->getColumn();
  });
}

void LocationCheck::checkMerge(const Inst &I, const Origins &From) {
  const auto *Kept = find_if(From, [&](const Inst *Old) {
    return Old->line() == I.line() && Old->Block != I.Block;
  });
  if (Kept == From.end() ||
      (*Kept)->Block->Before->Self == I.Block->After->Self)
    return;
  for (const Inst *Other : From)
    if (Other->line() && !isAtLine(*Other, I.line()) &&
        Other->Block != I.Block &&
        (I.Self->Ty->isVoidTy() || Other->Self->latest() == I.Self) &&
        areAlternatives(**Kept, *Other, *I.Block) && !hasCopy(*Other))
      return report(WrongLocation, "merge", I, {*Kept, Other},
                    Twine("the merged '") + I.Code->getOpcodeName() +
                        "' keeps line " + Twine(I.line()) +
                        ", but also stands for line " + Twine(Other->line()),
                    "merge the locations, as salvor::setMergedLocation does");
}

void LocationCheck::check(const Inst &I) {
  const Inst *Old = I.Self->Before;
  if (!I.isCode())
    return;
  if (Old && Old->Block == I.Block) {
    if (Old->line() && !I.line())
      checkSurvivor(I, *Old);
    return;
  }
  // What is new may be a copy from another function.
  if (C.Pass.Sees == PassRun::Interprocedural)
    return;
  if (I.At ? !I.line() || !Wanted[WrongLocation] : Old != nullptr)
    return;
  Origins From = originsOf(I);
  const Inst *Jump = Old ? nullptr : skippedJump(I, From);
  if (Old || Jump)
    From.push_back(Old ? Old : Jump);
  if (!I.At)
    return checkNew(I, From);
  if (!Jump)
    return checkMerge(I, From);
  if (From[0]->line() && Jump->line() &&
      isAtLine(*From[0], I.line()) != isAtLine(*Jump, I.line()))
    report(WrongLocation, "merge", I, From,
           "the new branch keeps line " + Twine(I.line()) +
               ", but stands for a select and a jump on different lines",
           "merge the locations, as salvor::setMergedLocation does");
}

void checkLocations(const Change &C, KindSet Wanted) {
  std::optional<LocationCheck> Check;
  for (const Inst &I : C.After.Insts) {
    const Inst *Old = I.Self->Before;
    if (Old && Old->At == I.At && Old->Block == I.Block)
      continue;
    if (!Check)
      Check.emplace(C, Wanted);
    Check->check(I);
  }
}

} // namespace salvor::check
