//===- StackDepth.cpp - Keep bounded recursion bounded --------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "KeepVariables/StackDepth.h"
#include "Analysis/TailCalls.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace salvor {

using Cycle = TailCallGraph::Cycle;

bool mayBeTailRecursive(const Function &F) {
  TailCallGraph Graph;
  return any_of(Graph.getCandidates(F), [&](const CallBase *Call) {
    return Graph.findCycle(F, getDirectCallee(*Call)) == Cycle::WithinModule;
  });
}

InstructionSet findTailCallEpilogues(const Function &F) {
  TailCallGraph Graph;
  InstructionSet Result;
  SmallSetVector<const BasicBlock *, 8> Blocks;
  for (const CallBase *Call : Graph.getCandidates(F)) {
    if (Graph.findCycle(F, getDirectCallee(*Call)) == Cycle::Impossible)
      continue;
    const Instruction *Next = Call->getNextNode();
    while (Next && Result.insert(Next).second)
      Next = Next->getNextNode();
    Blocks.insert_range(successors(Call->getParent()));
  }
  for (unsigned Index = 0; Index < Blocks.size(); ++Index) {
    const BasicBlock *BB = Blocks[Index];
    if (any_of(*BB, hasLastingSideEffect))
      continue;
    Result.insert_range(make_pointer_range(*BB));
    Blocks.insert_range(successors(BB));
  }
  return Result;
}

InstructionSet findDeadRecursion(const Function &F, const Liveness &Lives) {
  SmallSetVector<const Instruction *, 8> Found;
  for (const Instruction &I : instructions(F)) {
    const auto *Call = dyn_cast<CallBase>(&I);
    if (!Call || Lives.isUseful(I) || Call->hasFnAttr(Attribute::NoRecurse))
      continue;
    if (const Function *Callee = getDirectCallee(*Call);
        !Callee || !isLeafLibraryFunction(F, *Callee))
      Found.insert(Call);
  }
  for (unsigned Index = 0; Index < Found.size(); ++Index)
    for (const User *U : Found[Index]->users())
      Found.insert(cast<Instruction>(U));
  return {from_range, Found};
}

/// Whether the block of \p Call returns, and does no arithmetic on the result.
/// CodeGenPrepare has copied the return into each block with a tail call.
static bool isInReturnPosition(const CallBase &Call) {
  const auto *Return = dyn_cast<ReturnInst>(Call.getParent()->getTerminator());
  const Value *Result = Return ? Return->getReturnValue() : nullptr;
  return Return &&
         !isa_and_present<BinaryOperator, CmpInst, SelectInst>(Result);
}

InstructionSet findRequiredTailCalls(const Function &F) {
  TailCallGraph Graph;
  InstructionSet Result;
  for (const CallBase *Call : Graph.getCandidates(F))
    if (Call->isTailCall() && isInReturnPosition(*Call) &&
        (Call->isMustTailCall() ||
         is_contained({CallingConv::Tail, CallingConv::SwiftTail},
                      Call->getCallingConv()) ||
         Graph.findCycle(F, getDirectCallee(*Call)) != Cycle::Impossible))
      Result.insert(Call);
  return Result;
}

} // namespace salvor
