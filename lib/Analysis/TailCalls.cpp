//===- TailCalls.cpp - Cycles of tail calls -------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Analysis/TailCalls.h"
#include "Support/Linkage.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace salvor {

/// A search that reaches more functions assumes that there is a cycle.
constexpr unsigned MaxFunctions = 64;

const Function *getDirectCallee(const CallBase &Call) {
  return dyn_cast<Function>(
      Call.getCalledOperand()->stripPointerCastsAndAliases());
}

bool hasLastingSideEffect(const Instruction &I) {
  auto IsLocal = [&](const Value *Address) {
    return !I.isVolatile() && isa<AllocaInst>(getUnderlyingObject(Address));
  };
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return !IsLocal(Store->getPointerOperand());
  if (const auto *Bulk = dyn_cast<MemIntrinsic>(&I))
    return !IsLocal(Bulk->getRawDest());
  if (const auto *Intrinsic = dyn_cast<IntrinsicInst>(&I))
    return I.mayHaveSideEffects() && !Intrinsic->isAssumeLikeIntrinsic() &&
           !is_contained({Intrinsic::fake_use, Intrinsic::stackrestore},
                         Intrinsic->getIntrinsicID());
  // An allocation can be removed together with its deallocation.
  if (const auto *Call = dyn_cast<CallBase>(&I);
      Call && (Call->hasFnAttr(Attribute::AllocKind) ||
               Call->hasFnAttr(Attribute::Builtin)))
    return false;
  return I.mayHaveSideEffects();
}

ArrayRef<const CallBase *> TailCallGraph::getCandidates(const Function &F) {
  auto [It, IsNew] = Candidates.try_emplace(&F);
  if (!IsNew)
    return It->second;
  SmallSetVector<const BasicBlock *, 16> Blocks;
  for (const BasicBlock &BB : F)
    if (isa<ReturnInst>(BB.getTerminator()))
      Blocks.insert(&BB);
  for (unsigned Index = 0; Index < Blocks.size(); ++Index) {
    const BasicBlock *BB = Blocks[Index];
    bool HasSideEffect = any_of(reverse(*BB), [&](const Instruction &I) {
      if (isa<CallBase>(I) && !isa<IntrinsicInst>(I) &&
          !cast<CallBase>(I).isInlineAsm())
        It->second.push_back(cast<CallBase>(&I));
      return hasLastingSideEffect(I);
    });
    if (!HasSideEffect)
      Blocks.insert_range(predecessors(BB));
  }
  return It->second;
}

bool isLeafLibraryFunction(const Function &Caller, const Function &Callee) {
  if (Callee.hasFnAttribute(Attribute::NoCallback) ||
      Callee.getName().starts_with("__cxa_"))
    return true;
  TargetLibraryInfoImpl Library(Callee.getParent()->getTargetTriple());
  TargetLibraryInfo Available(Library, &Caller);
  LibFunc Kind = NotLibFunc;
  return Available.getLibFunc(Callee, Kind) && Available.has(Kind) &&
         !Callee.hasFnAttribute(Attribute::AllocKind) &&
         !Callee.hasFnAttribute(Attribute::NoBuiltin) &&
         !is_contained({LibFunc_free, LibFunc_malloc, LibFunc_calloc,
                        LibFunc_realloc, LibFunc_qsort},
                       Kind);
}

/// Whether the caller of \p Call may return what the callee leaves in the
/// result registers, as a sibling call requires.
static bool mayReturnResultOf(const CallBase &Call) {
  return !Call.use_empty() || Call.getReturnedArgOperand() ||
         any_of(*Call.getFunction(), [](const BasicBlock &BB) {
           const auto *Return = dyn_cast<ReturnInst>(BB.getTerminator());
           return Return && (!Return->getReturnValue() ||
                             isa<UndefValue>(Return->getReturnValue()));
         });
}

/// Whether a chain of tail calls that starts in another file, or at a function
/// pointer, can reach \p F.
bool TailCallGraph::isReachableFromUnknownCode(const Function &F) {
  SmallSetVector<const Function *, 8> Reached;
  Reached.insert(&F);
  for (unsigned Index = 0; Index < Reached.size(); ++Index) {
    if (!Reached[Index]->hasLocalLinkage() || Index == MaxFunctions)
      return true;
    for (const Use &U : Reached[Index]->uses()) {
      const auto *Call = dyn_cast<CallBase>(U.getUser());
      if (!Call || !Call->isCallee(&U))
        return true;
      if (mayReturnResultOf(*Call) &&
          is_contained(getCandidates(*Call->getFunction()), Call))
        Reached.insert(Call->getFunction());
    }
  }
  return false;
}

TailCallGraph::Cycle TailCallGraph::findCycle(const Function &Caller,
                                              const Function *Callee) {
  SmallSetVector<const Function *, 8> Reached;
  Reached.insert(Callee);
  bool ReachesUnknownCode = false;
  for (unsigned Index = 0; Index < Reached.size(); ++Index) {
    const Function *F = Reached[Index];
    if (F == &Caller || Index == MaxFunctions)
      return Cycle::WithinModule;
    if (!F || F->isDeclaration()) {
      ReachesUnknownCode =
          ReachesUnknownCode || !F || !isLeafLibraryFunction(Caller, *F);
      continue;
    }
    ReachesUnknownCode |= mayBePreempted(*F);
    for (const CallBase *Call : getCandidates(*F))
      Reached.insert(getDirectCallee(*Call));
  }
  return ReachesUnknownCode && isReachableFromUnknownCode(Caller)
             ? Cycle::ThroughUnknownCode
             : Cycle::Impossible;
}

} // namespace salvor
