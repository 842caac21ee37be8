//===- RegionChecks.cpp - Which regions can be extracted ------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Transforms/ExtractRegion.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/EHPersonalities.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace salvor {

using BlockSet = SmallPtrSet<const BasicBlock *, 16>;

static RegionBorder borderOf(ArrayRef<BasicBlock *> Region,
                             const BlockSet &Inside) {
  auto IsOutside = [&](const Value *V) {
    const auto *I = dyn_cast<Instruction>(V);
    return I ? !Inside.contains(I->getParent()) : isa<Argument>(V);
  };
  RegionBorder Border;
  for (BasicBlock *Block : Region) {
    for (Instruction &I : *Block) {
      if (!isa<LifetimeIntrinsic>(I))
        Border.Inputs.insert_range(
            make_filter_range(I.operand_values(), IsOutside));
      if (any_of(I.users(), IsOutside))
        Border.Outputs.push_back(&I);
    }
    for (BasicBlock *Next : successors(Block))
      if (!Inside.contains(Next))
        Border.Exits.insert(Next);
  }
  return Border;
}

RegionBorder borderOf(ArrayRef<BasicBlock *> Region) {
  return borderOf(Region, BlockSet(from_range, Region));
}

/// Whether what \p Call does depends on the frame that it runs in.
static bool needsItsFrame(const CallBase &Call) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::addressofreturnaddress:
  case Intrinsic::call_preallocated_setup:
  case Intrinsic::eh_dwarf_cfa:
  case Intrinsic::eh_return_i32:
  case Intrinsic::eh_return_i64:
  case Intrinsic::eh_sjlj_setjmp:
  case Intrinsic::eh_typeid_for:
  case Intrinsic::eh_unwind_init:
  case Intrinsic::experimental_deoptimize:
  case Intrinsic::frameaddress:
  case Intrinsic::gcroot:
  case Intrinsic::localaddress:
  case Intrinsic::localescape:
  case Intrinsic::returnaddress:
  case Intrinsic::sponentry:
  case Intrinsic::stackprotector:
  case Intrinsic::stackrestore:
  case Intrinsic::stacksave:
  case Intrinsic::swift_async_context_addr:
  case Intrinsic::vastart:
    return true;
  default:
    return Call.isMustTailCall() || Call.hasInAllocaArgument() ||
           Call.hasFnAttr(Attribute::ReturnsTwice) ||
           Call.getOperandBundle(LLVMContext::OB_deopt);
  }
}

const char *whyNotExtractable(const BasicBlock &Block) {
  if (Block.hasAddressTaken() || isa<IndirectBrInst, CallBrInst>(Block.back()))
    return "a computed jump cannot cross functions";
  for (const Instruction &I : Block) {
    const auto *Call = dyn_cast<CallBase>(&I);
    if (isa<AllocaInst>(I) || (Call && needsItsFrame(*Call)))
      return "an instruction depends on its frame";
    if (I.getType()->isTokenTy() ||
        isa<CatchReturnInst, CleanupReturnInst>(I) ||
        (Call && Call->isConvergent()))
      return "an instruction depends on the control flow around it";
  }
  return nullptr;
}

static const char *whyNotOneRegion(ArrayRef<BasicBlock *> Region,
                                   const BlockSet &Inside) {
  const BasicBlock *Entry = Region.front();
  if (Entry->isEHPad())
    return "it starts with a landing pad";
  bool IsEntered = Entry->isEntryBlock();
  for (const BasicBlock *Block : Region) {
    if (Block->getParent() != Entry->getParent())
      return "its blocks belong to several functions";
    if (Block != Entry && Block->isEntryBlock())
      return "it has a second entry";
    for (const BasicBlock *From : predecessors(Block)) {
      if (Inside.contains(From))
        continue;
      if (Block != Entry)
        return "it has a second entry";
      IsEntered = true;
    }
  }
  return IsEntered ? nullptr : "nothing enters it";
}

static bool canPass(const Value *V) {
  return V->getType()->isSized() && !V->isSwiftError() &&
         !V->getType()->isX86_AMXTy() && !V->getType()->isTargetExtTy();
}

const char *whyNotExtractable(ArrayRef<BasicBlock *> Region) {
  if (Region.empty())
    return "it is empty";
  const Function &F = *Region.front()->getParent();
  if (F.isPresplitCoroutine() || F.hasFnAttribute(Attribute::Naked))
    return "its function has no ordinary frame";
  if (F.hasPersonalityFn() &&
      isScopedEHPersonality(classifyEHPersonality(F.getPersonalityFn())))
    return "its function handles exceptions in funclets";
  BlockSet Inside(from_range, Region);
  if (const char *Reason = whyNotOneRegion(Region, Inside))
    return Reason;
  for (const BasicBlock *Block : Region)
    if (const char *Reason = whyNotExtractable(*Block))
      return Reason;
  RegionBorder Border = borderOf(Region, Inside);
  if (any_of(Border.Exits, [](BasicBlock *Exit) { return Exit->isEHPad(); }))
    return "it unwinds to a landing pad outside";
  if (!all_of(Border.Inputs, canPass) || !all_of(Border.Outputs, canPass))
    return "a value on its border cannot be an argument";
  return nullptr;
}

} // namespace salvor
