//===- Subject.cpp - A function whose values are to be held ---------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "KeepVariables/Subject.h"
#include "llvm/Analysis/LoopIterator.h"

using namespace llvm;

namespace salvor {

/// A way round a loop is tight if it has fewer instructions than this, and no
/// call or inner loop.
constexpr unsigned TightLength = 24;

Subject::Subject(Function &F)
    : F(F), Dominators(F), Loops(Dominators), Lives(F),
      RequiredTailCalls(findRequiredTailCalls(F)),
      Branches(F, Loops, nullptr, &Dominators), Frequencies(F, Branches, Loops),
      Tight(F.getMaxBlockNumber()) {
  for (Loop *L : Loops.getLoopsInPreorder())
    findTightBlocks(*L);
}

void Subject::findTightBlocks(Loop &L) {
  LoopBlocksDFS Order(&L);
  Order.perform(&Loops);
  // The shortest ways from the header to the end of a block, and from its end
  // back.
  SmallDenseMap<const BasicBlock *, unsigned, 16> Length, From, To;
  for (BasicBlock *BB : make_range(Order.beginRPO(), Order.endRPO())) {
    unsigned Own = Loops.getLoopFor(BB) == &L ? 0 : TightLength;
    for (const Instruction &I : make_range(BB->getFirstNonPHIIt(), BB->end()))
      if (Lives.isUseful(I) && !isa<GetElementPtrInst, CastInst>(I))
        Own += isRealCall(I) ? TightLength : 1;
    unsigned Before = BB == L.getHeader() ? 0 : TightLength;
    for (const BasicBlock *Previous : predecessors(BB))
      Before = std::min(Before, From.lookup_or(Previous, TightLength));
    From[BB] = Before + (Length[BB] = Own);
  }
  for (BasicBlock *BB :
       make_range(Order.beginPostorder(), Order.endPostorder())) {
    unsigned After = TightLength;
    for (const BasicBlock *Next : successors(BB))
      After = std::min(After, Next == L.getHeader()
                                  ? 0
                                  : To.lookup_or(Next, TightLength) +
                                        Length.lookup(Next));
    To[BB] = After;
    if (From[BB] + After < TightLength)
      Tight.set(BB->getNumber());
  }
}

Instruction *firstWith(Value &V, BasicBlock &BB) {
  auto *Definition = dyn_cast<Instruction>(&V);
  if (!Definition || Definition->getParent() != &BB) {
    auto First = BB.isEntryBlock()
                     ? BasicBlock::iterator(BB.getFirstNonPHIOrDbgOrAlloca())
                     : BB.getFirstInsertionPt();
    return First == BB.end() ? nullptr : &*First;
  }
  if (auto *Invoke = dyn_cast<InvokeInst>(&V);
      Invoke && !Invoke->getNormalDest()->getSinglePredecessor())
    return nullptr;
  // Nothing may come between a guaranteed tail call and its return.
  if (auto *Call = dyn_cast<CallInst>(&V); Call && Call->isMustTailCall())
    return nullptr;
  auto After = Definition->getInsertionPointAfterDef();
  return After ? &**After : nullptr;
}

} // namespace salvor
