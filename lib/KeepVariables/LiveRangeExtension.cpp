//===- LiveRangeExtension.cpp ---------------------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A value stays in its register, which costs no instruction, until it meets a
// call or a loop. There it would take a register that the program needs or that
// must be saved, so it is stored instead:
//
//   n = size(p);                      n = size(p);
//   if (n > 9) fail();      ==>       if (n > 9) { slot = n; fail(); }
//   q = p + 1;                        q = p + 1; fake.use(n);
//
// One store behind the definition replaces those if it runs no more often.
// Nothing reads a slot: the analysis of the machine code finds the value there.
//
//===----------------------------------------------------------------------===//

#include "KeepVariables/LiveRangeExtension.h"
#include "KeepVariables/FakeUses.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace llvm;

namespace salvor {

/// A store beside a call or a loop matters less than its frequency says, since
/// those take time anyway and are often on the rarer way.
constexpr double LateStoreWeight = 0.4;
constexpr size_t MaxStoresCompared = 64;

namespace {

class Holder {
public:
  Holder(Subject &In, Slots &Frame);

  void plan(Value &V, ArrayRef<Demand> Gaps);
  void apply();

private:
  /// A store, or without a slot a fake use.
  struct Hold {
    Value *Held;
    Instruction *Before;
    AllocaInst *Memory;
  };

  bool meetsCall(Value &V, const LiveRange &Wanted, BasicBlock &BB);
  SmallVector<BasicBlock *, 4> findStores(Value &V, const LiveRange &Wanted,
                                          ArrayRef<BasicBlock *> Blocks,
                                          BitVector &IsStored);
  void endInRegister(Value &V, Demand Last);

  Subject &In;
  Slots &Frame;
  /// The reachable blocks and their calls, by their numbers.
  std::vector<BasicBlock *> Blocks;
  std::vector<SmallVector<Instruction *, 2>> Calls;
  std::vector<Hold> Holds;
};

} // namespace

Holder::Holder(Subject &In, Slots &Frame)
    : In(In), Frame(Frame), Blocks(In.F.getMaxBlockNumber()),
      Calls(Blocks.size()) {
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&In.F)) {
    Blocks[BB->getNumber()] = BB;
    for (Instruction &I : *BB)
      if (isRealCall(I) && In.Lives.isUseful(I))
        Calls[BB->getNumber()].push_back(&I);
  }
}

/// Whether \p V is wanted across a call in \p BB that the program does not keep
/// it across.
bool Holder::meetsCall(Value &V, const LiveRange &Wanted, BasicBlock &BB) {
  const auto *Definition = dyn_cast<Instruction>(&V);
  for (Instruction *Call : reverse(Calls[BB.getNumber()]))
    if (Wanted.covers({Call, true}))
      return !In.Lives.rangeOf(V).covers({Call, true}) &&
             (!Definition || Definition->getParent() != &BB ||
              Definition->comesBefore(Call));
  return false;
}

/// The blocks that must store \p V. \p IsStored gets those that it is in its
/// slot at the end of.
SmallVector<BasicBlock *, 4> Holder::findStores(Value &V,
                                                const LiveRange &Wanted,
                                                ArrayRef<BasicBlock *> Range,
                                                BitVector &IsStored) {
  const LiveRange &Own = In.Lives.rangeOf(V);
  auto IsOnlyWanted = [&](BasicBlock *BB) {
    return Wanted.isLiveIn(*BB) && !Own.isLiveIn(*BB);
  };
  BitVector ArrivesStored(Blocks.size());
  SmallVector<BasicBlock *, 16> Pending;
  auto Store = [&](BasicBlock *BB) {
    if (!IsStored[BB->getNumber()])
      Pending.push_back(BB);
    IsStored.set(BB->getNumber());
  };
  auto Arrive = [&](BasicBlock *BB) {
    ArrivesStored.set(BB->getNumber());
    Store(BB);
  };
  for (BasicBlock *BB : Range) {
    if (IsOnlyWanted(BB) && (In.Loops.isLoopHeader(BB) || BB->isEHPad()))
      Arrive(BB);
    else if (meetsCall(V, Wanted, *BB))
      Store(BB);
  }
  // Where one way into a join has the value in its slot, all must.
  while (!Pending.empty()) {
    BasicBlock *BB = Pending.pop_back_val();
    for (BasicBlock *To : successors(BB))
      if (IsOnlyWanted(To) && !ArrivesStored[To->getNumber()]) {
        Arrive(To);
        Pending.push_back(To);
      }
    if (ArrivesStored[BB->getNumber()])
      for_each(predecessors(BB), Store);
  }
  SmallVector<BasicBlock *, 4> Result;
  copy_if(Range, std::back_inserter(Result), [&](BasicBlock *BB) {
    return IsStored[BB->getNumber()] && !ArrivesStored[BB->getNumber()];
  });
  return Result;
}

void Holder::endInRegister(Value &V, Demand Last) {
  Instruction *Before = Last.At;
  if (auto *Invoke = dyn_cast<InvokeInst>(Before); Invoke && Last.IsAcross) {
    Instruction *Next = &*Invoke->getNormalDest()->getFirstInsertionPt();
    Before = In.Dominators.dominates(&V, Next) ? Next : Before;
  } else if (Last.IsAcross && !Before->isTerminator()) {
    Before = Before->getNextNode();
  }
  Holds.push_back({&V, Before, nullptr});
}

void Holder::plan(Value &V, ArrayRef<Demand> Gaps) {
  LiveRange Wanted = In.Lives.rangeOf(V);
  for (Demand Gap : Gaps)
    Wanted.add(Gap);
  BitVector Touched = Wanted.blocks();
  SmallVector<BasicBlock *, 16> Range;
  for (unsigned Number : Touched.set_bits())
    if (Blocks[Number])
      Range.push_back(Blocks[Number]);

  BitVector IsStored(Blocks.size());
  SmallVector<BasicBlock *, 4> Stores = findStores(V, Wanted, Range, IsStored);
  // A value that is stored early and used again need not be stored again.
  auto IsRepeat = [&, All = Stores](BasicBlock *BB) {
    return any_of(All, [&](BasicBlock *Other) {
      return In.Dominators.properlyDominates(Other, BB);
    });
  };
  if (Stores.size() <= MaxStoresCompared)
    erase_if(Stores, IsRepeat);
  double Cost = 0;
  for (BasicBlock *BB : Stores)
    Cost += (Stores.size() > 1 ? LateStoreWeight : 1) * In.frequencyOf(*BB);
  if (BasicBlock *First = Blocks[definingBlock(V).getNumber()];
      !Stores.empty() && Cost >= 0.9 * In.frequencyOf(*First) &&
      !In.isTight(*First)) {
    Stores = {First};
    IsStored = Touched;
  }
  bool CanStore = !Stores.empty() && all_of(Stores, [&](BasicBlock *BB) {
    return firstWith(V, *BB);
  });
  if (AllocaInst *Memory =
          CanStore ? Frame.take(*V.getType(), Touched) : nullptr)
    for (BasicBlock *BB : Stores)
      Holds.push_back({&V, firstWith(V, *BB), Memory});
  else
    IsStored.reset();

  for (BasicBlock *BB : Range) {
    const Demand *Last = Wanted.lastIn(*BB);
    bool GoesOn = any_of(successors(BB),
                         [&](BasicBlock *To) { return Wanted.isLiveIn(*To); });
    if (Last && !In.isTight(*BB) && !IsStored[BB->getNumber()] && !GoesOn &&
        !In.Lives.rangeOf(V).covers(*Last))
      endInRegister(V, *Last);
  }
}

void Holder::apply() {
  for (auto [V, Before, Memory] : Holds) {
    if (Memory)
      addStore(*V, *Memory, *Before);
    else
      addFakeUse(*V, Before->getIterator());
  }
}

void holdValues(Subject &In, const Needs &Wanted, Slots &Frame) {
  for (Value *V : Wanted.Gaps.keys())
    In.Lives.makeUseful(*V);
  Holder All(In, Frame);
  for (const auto &[V, Gaps] : Wanted.Gaps)
    All.plan(*V, Gaps);
  All.apply();
}

} // namespace salvor
