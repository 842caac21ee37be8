//===- OptimizedMemory.cpp - Stack memory of optimized IR -----------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Equivalence/OptimizedMemory.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/CaptureTracking.h"
#include "llvm/Analysis/MemoryLocation.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace salvor {

constexpr unsigned MaxExploredUses = 1024;

namespace {

/// Lists the instructions that capture the provenance of a pointer.
struct CaptureCollector final : CaptureTracker {
  void tooManyUses() override { IsIncomplete = true; }
  Action captured(const Use *U, UseCaptureInfo Info) override {
    if (capturesAnyProvenance(Info.UseCC))
      Instructions.push_back(cast<Instruction>(U->getUser()));
    return Continue;
  }

  SmallVector<const Instruction *, 4> Instructions;
  bool IsIncomplete = false;
};

} // namespace

const HomeEffect *StackHome::findEffect(Point At) const {
  const HomeEffect *It = partition_point(
      Effects, [&](const HomeEffect &E) { return E.At.Next < At.Next; });
  return It != Effects.end() && It->At == At ? It : nullptr;
}

unsigned OptimizedMemory::getHome(Value &Base) {
  auto [It, IsNew] = HomeIndices.try_emplace(&Base, Homes.size());
  if (IsNew)
    Homes.push_back({&Base});
  return It->second;
}

/// Whether callers in this module need not have stored what \p Base points to.
static bool isNeverRead(const Value &Base) {
  const auto *A = dyn_cast<Argument>(&Base);
  return A && A->hasAttribute(Attribute::ReadNone) &&
         !A->getParent()->use_empty();
}

void OptimizedMemory::addHomeRange(const DbgVariableRecord &R, bool IsAddress) {
  const DataLayout &Layout = R.getModule()->getDataLayout();
  std::optional<Home> Found;
  if (!IsAddress)
    Found = homeOf(R, Layout);
  else if (Region Start = regionNamedBy(R, 0, Layout);
           Start.Base && Start.Bits.isExact())
    Found = {keyOf(R), Start.Base, -Start.Bits.Begin, {0, BitRange::Far}};
  if (!Found || Found->Shift % 8 || isNeverRead(*Found->Base))
    return;
  HomeRange New{getHome(*Found->Base), Found->Shift, Found->Extent};
  if (auto &Ranges = HomeRanges[Found->Variable]; !is_contained(Ranges, New))
    Ranges.push_back(New);
}

void OptimizedMemory::addAllocas(Function &F) {
  for (Instruction &I : F.getEntryBlock())
    if (isa<AllocaInst>(I))
      getHome(I);
}

bool OptimizedMemory::affectsHome(Instruction &I) const {
  if (Homes.empty() || !I.mayReadOrWriteMemory())
    return false;
  bool Affects = I.isLifetimeStartOrEnd();
  if (const auto *Call = dyn_cast<CallBase>(&I); Call && !isa<MemIntrinsic>(I))
    return Affects || !Call->onlyAccessesInaccessibleMemory();
  forEachWrite(I, [&](Region To) { Affects |= HomeIndices.contains(To.Base); });
  return Affects;
}

void OptimizedMemory::addWrite(Instruction &I, Point At, TermContext &Terms,
                               function_ref<Term(const Value *)> GetTerm) {
  constexpr int64_t MaxFillWidth = 8 * 4096;
  Value *Pointer = isa<StoreInst>(I) ? getPointerOperand(&I) : I.getOperand(0);
  const Value *Object = getUnderlyingObject(Pointer);
  if (I.getDebugLoc() && !isa<AllocaInst, Argument, GlobalValue>(Object))
    IndirectWrites.push_back(I.getDebugLoc());
  forEachWrite(I, [&](Region To) {
    auto Home = HomeIndices.find(To.Base);
    if (Home == HomeIndices.end())
      return;
    HomeEffect Effect{HomeEffect::Write, At, I.getDebugLoc(), To.Bits};
    if (To.Bits.isExact() && !To.Bits.empty()) {
      Effect.Defined = To.Bits;
      if (isa<StoreInst>(I))
        Effect.Value = GetTerm(I.getOperand(0));
      else if (const auto *Byte = dyn_cast<ConstantInt>(I.getOperand(1));
               Byte && To.Bits.size() <= MaxFillWidth)
        Effect.Value =
            Terms.constant(APInt::getSplat(To.Bits.size(), Byte->getValue()));
    }
    Homes[Home->second].Effects.push_back(Effect);
  });
}

/// The bits after its argument \p Index that \p Call is sure to write.
static BitRange getInitializedBits(const CallBase &Call, unsigned Index) {
  if (Type *Returned = Call.getParamStructRetType(Index);
      Returned && !Returned->isScalableTy())
    return {0, static_cast<int64_t>(
                   Call.getDataLayout().getTypeAllocSizeInBits(Returned))};
  Attribute Initializes = Call.getParamAttr(Index, Attribute::Initializes);
  if (!Initializes.isValid())
    return {0, 0};
  const ConstantRange &First = Initializes.getInitializes().front();
  return {8 * First.getLower().getSExtValue(),
          8 * First.getUpper().getSExtValue()};
}

void OptimizedMemory::addCall(CallBase &Call, Point At,
                              const TargetLibraryInfo &Library) {
  const Function *Callee = Call.getCalledFunction();
  MemoryEffects Effects = Call.getMemoryEffects();
  ModRefInfo Other = Effects.getModRef(IRMemLocation::Other);
  ModRefInfo Passed = Effects.getModRef(IRMemLocation::ArgMem);
  Calls.push_back(
      {At, Call.getDebugLoc(), Callee ? Callee->getSubprogram() : nullptr,
       isRefSet(Other) && !isa<IntrinsicInst>(Call), isModSet(Other | Passed)});
  if (Homes.empty())
    return;
  for (auto [Index, Pointer] : enumerate(Call.args())) {
    if (!Pointer->getType()->isPointerTy() || Call.doesNotAccessMemory(Index))
      continue;
    Region Start = regionAt(Pointer, 0, Call.getDataLayout());
    forEachRegion(Pointer, 0, Call.getDataLayout(), [&](Region To) {
      auto Home = HomeIndices.find(To.Base);
      if (Home == HomeIndices.end())
        return;
      auto &Own = Homes[Home->second].Effects;
      if (Own.empty() || Own.back().At != At)
        Own.push_back({.What = HomeEffect::Call,
                       .At = At,
                       .Location = Call.getDebugLoc(),
                       .Bits = {0, 0},
                       .CallIndex = static_cast<unsigned>(Calls.size() - 1)});
      HomeEffect &Effect = Own.back();
      if (isModSet(Passed) && !Call.onlyReadsMemory(Index)) {
        Effect.Bits = {};
        Calls.back().WritesHome = true;
      }
      BitRange Initialized = getInitializedBits(Call, Index);
      if (To.Bits.isExact() && !Initialized.empty())
        Effect.Defined = Initialized + To.Bits.Begin;
      // A store is dead if the callee is known to access only other bytes.
      Effect.Reads |= Start.Base && isRefSet(Passed) &&
                      !Call.onlyWritesMemory(Index) &&
                      !isa<IntrinsicInst>(Call) &&
                      (!Call.paramHasAttr(Index, Attribute::Initializes) ||
                       (To.Bits.isExact() &&
                        Call.getParamAttr(Index, Attribute::Initializes)
                                .getInitializes()
                                .size() == 1)) &&
                      !MemoryLocation::getForArgument(&Call, Index, Library)
                           .Size.hasValue();
    });
  }
}

void OptimizedMemory::addEffects(
    ArrayRef<std::pair<Instruction *, Point>> Instructions,
    const TargetLibraryInfo &Library, TermContext &Terms,
    function_ref<Term(const Value *)> GetTerm) {
  for (auto [I, At] : Instructions) {
    if (I->isLifetimeStartOrEnd()) {
      bool IsStart =
          cast<IntrinsicInst>(I)->getIntrinsicID() == Intrinsic::lifetime_start;
      if (auto It = HomeIndices.find(I->getOperand(0)); It != HomeIndices.end())
        Homes[It->second].Effects.push_back(
            {IsStart ? HomeEffect::LifetimeStart : HomeEffect::LifetimeEnd, At,
             nullptr});
    } else if (isa<StoreInst, MemIntrinsic>(I)) {
      if (!Homes.empty())
        addWrite(*I, At, Terms, GetTerm);
    } else if (auto *Call = dyn_cast<CallBase>(I);
               Call && (!isa<IntrinsicInst>(I) ||
                        !Call->onlyAccessesInaccessibleMemory())) {
      addCall(*Call, At, Library);
    }
  }
  if (Homes.empty())
    return;
  DenseMap<const Instruction *, Point> Points(Instructions.begin(),
                                              Instructions.end());
  for (StackHome &Home : Homes) {
    if (!isIdentifiedFunctionLocal(Home.Base)) {
      Home.IsCaptured = true;
      Home.Captures.push_back({0, 0});
      continue;
    }
    CaptureCollector Found;
    PointerMayBeCaptured(Home.Base, &Found, MaxExploredUses);
    Home.IsCaptured = Found.IsIncomplete || !Found.Instructions.empty();
    for (const Instruction *I : Found.Instructions)
      if (auto It = Points.find(I); It != Points.end())
        Home.Captures.push_back(It->second);
  }
}

} // namespace salvor
