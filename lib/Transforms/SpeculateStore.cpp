//===- SpeculateStore.cpp - From a conditional store to a select ----------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Storing the old value again is harmless where the program has just stored it:
//
//   *p = a; if (c) *p = b;   ->   *p = a; *p = c ? b : a;
//
// The arm is left empty, with its records, for a pass that simplifies the CFG.
//
//===----------------------------------------------------------------------===//

#include "Transforms/MergeSteps.h"
#include "salvor/Update/Locations.h"
#include "salvor/Update/Motion.h"
#include "llvm/Analysis/CaptureTracking.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace salvor {

/// How many instructions are speculated to compute the stored value.
constexpr unsigned MaxSpeculated = 1;

/// Whether a read of \p Address shows that it may be written too.
static bool isPrivate(const Value *Address) {
  const auto *Slot = dyn_cast<AllocaInst>(getUnderlyingObject(Address));
  return Slot && !PointerMayBeCaptured(Slot, /*ReturnCaptures=*/true);
}

/// What the address of \p Store holds at the end of \p Fork, if it is safe to
/// write that there.
static Value *oldContents(const StoreInst &Store, BasicBlock &Fork) {
  unsigned Budget = MergeWindow;
  for (Instruction &I : reverse(Fork)) {
    if (getLoadStorePointerOperand(&I) == Store.getPointerOperand() &&
        getLoadStoreType(&I) == Store.getValueOperand()->getType() &&
        getLoadStoreAlignment(&I) >= Store.getAlign() && !I.isVolatile() &&
        !I.isAtomic()) {
      if (auto *Earlier = dyn_cast<StoreInst>(&I))
        return Earlier->getValueOperand();
      if (isPrivate(Store.getPointerOperand()))
        return &I;
    }
    if (I.mayWriteToMemory() || !--Budget)
      break;
  }
  return nullptr;
}

/// The store with which \p Arm ends, if all before it is cheap and harmless.
static StoreInst *loneStore(BasicBlock &Arm) {
  auto *Store = dyn_cast_or_null<StoreInst>(Arm.getTerminator()->getPrevNode());
  if (!Store || !Store->isSimple() ||
      hasNItemsOrMore(Arm.begin(), Store->getIterator(), MaxSpeculated + 1))
    return nullptr;
  auto IsHarmless = [](const Instruction &I) {
    return !isa<CallBase, LoadInst>(I) && isSafeToSpeculativelyExecute(&I);
  };
  return all_of(make_range(Arm.begin(), Store->getIterator()), IsHarmless)
             ? Store
             : nullptr;
}

bool speculateStore(BasicBlock &Fork, const DominatorTree &Dominators) {
  auto *Branch = dyn_cast<BranchInst>(Fork.getTerminator());
  if (!Branch || !Branch->isConditional())
    return false;
  bool IsTaken =
      Branch->getSuccessor(0)->getSingleSuccessor() == Branch->getSuccessor(1);
  BasicBlock &Arm = *Branch->getSuccessor(!IsTaken);
  if (Arm.getSingleSuccessor() != Branch->getSuccessor(IsTaken) ||
      !Arm.getSinglePredecessor())
    return false;
  StoreInst *Store = loneStore(Arm);
  Value *Old = Store ? oldContents(*Store, Fork) : nullptr;
  if (!Old)
    return false;

  while (&Arm.front() != Store) {
    Arm.front().dropUBImplyingAttrsAndMetadata();
    moveInstruction(Arm.front(), Branch->getIterator(), Dominators);
  }
  Value *New = Store->getValueOperand();
  auto *Select =
      SelectInst::Create(Branch->getCondition(), IsTaken ? New : Old,
                         IsTaken ? Old : New, "stored", Branch->getIterator());
  Select->copyMetadata(*Branch,
                       {LLVMContext::MD_prof, LLVMContext::MD_unpredictable});
  setMergedLocation(*Select, {Branch, Store});
  // What the store says of aliasing may hold only on its own path.
  auto *Always = new StoreInst(Select, Store->getPointerOperand(),
                               /*isVolatile=*/false, Store->getAlign(),
                               Branch->getIterator());
  Always->mergeDIAssignID(Store);
  setMergedLocation(*Always, {Branch, Store});
  Store->eraseFromParent();
  return true;
}

} // namespace salvor
