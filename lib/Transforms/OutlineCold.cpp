//===- OutlineCold.cpp - Hot/cold splitting -------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A block is cold if it says so itself, if all its successors are, or if only
// cold blocks and cold edges lead to it. The cold blocks are cut into regions
// with one entry, and a region is extracted if it is larger than the call that
// would replace it. One that is not is tried again without its first block.
//
//===----------------------------------------------------------------------===//

#include "salvor/Transforms/OutlineCold.h"
#include "salvor/Transforms/ExtractRegion.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ProfDataUtils.h"

using namespace llvm;

namespace salvor {

/// An edge is cold if it is taken at most once in this many times.
constexpr uint64_t ColdRatio = 100;
/// Arguments that fit in registers on the common targets.
constexpr unsigned MaxArguments = 6;
/// How often a block is tried as part of a smaller region.
constexpr unsigned MaxAttempts = 8;

using BlockSet = SmallPtrSet<const BasicBlock *, 16>;

static bool looksCold(const BasicBlock &Block) {
  if (Block.isEHPad() || isa<ResumeInst>(Block.back()))
    return true;
  const CallBase *Last = nullptr;
  for (const Instruction &I : Block) {
    const auto *Call = dyn_cast<CallBase>(&I);
    if (!Call)
      continue;
    Last = Call;
    // A sanitizer's trap is to stay at the check that failed.
    if (Call->hasFnAttr(Attribute::Cold) &&
        !Call->hasMetadata(LLVMContext::MD_nosanitize))
      return true;
  }
  // exit() and longjmp() do not return either, and may well be the usual way.
  return isa<UnreachableInst>(Block.back()) && !(Last && Last->doesNotReturn());
}

/// The successors that \p Block goes to more than seldom.
static SmallVector<BasicBlock *, 4> usualSuccessors(BasicBlock &Block) {
  SmallVector<uint32_t, 4> Weights;
  if (!extractBranchWeights(Block.back(), Weights) ||
      Weights.size() != succ_size(&Block))
    return to_vector<4>(successors(&Block));
  uint64_t Total = sum_of(Weights, uint64_t(0));
  SmallVector<BasicBlock *, 4> Usual;
  for (auto [Next, Weight] : zip(successors(&Block), Weights))
    if (!Total || Weight * ColdRatio > Total)
      Usual.push_back(Next);
  return Usual;
}

/// Adds the blocks from which control can only go on to one in \p Cold.
static void spreadBackwards(BlockSet &Cold) {
  SmallVector<const BasicBlock *, 16> Pending(Cold.begin(), Cold.end());
  SmallDenseMap<const BasicBlock *, unsigned, 16> ColdEdges;
  while (!Pending.empty())
    for (const BasicBlock *From : predecessors(Pending.pop_back_val()))
      if (++ColdEdges[From] == succ_size(From) && Cold.insert(From).second)
        Pending.push_back(From);
}

/// The blocks of \p F that run more than seldom. \p Frequencies is optional.
static BlockSet findWarm(Function &F, ProfileSummaryInfo &Profile,
                         BlockFrequencyInfo *Frequencies) {
  BlockSet Cold, Warm;
  for (BasicBlock &Block : F)
    if (looksCold(Block) ||
        (Frequencies && Profile.isColdBlock(&Block, Frequencies)))
      Cold.insert(&Block);
  spreadBackwards(Cold);

  SmallVector<BasicBlock *, 16> Pending{&F.getEntryBlock()};
  while (!Pending.empty()) {
    BasicBlock *Block = Pending.pop_back_val();
    if (Cold.contains(Block) || !Warm.insert(Block).second)
      continue;
    // Counts are better than odds: a rare edge in a hot loop can be warm.
    if (Frequencies)
      append_range(Pending, successors(Block));
    else
      append_range(Pending, usualSuccessors(*Block));
  }
  return Warm;
}

/// Cuts \p Blocks, which are in reverse post-order, into regions with one entry
/// each, as few as possible.
static SmallVector<CodeRegion> partition(ArrayRef<BasicBlock *> Blocks) {
  BlockSet Members(from_range, Blocks), Entries;
  SmallVector<CodeRegion> Regions;
  // A back edge is first taken to come from the same region. If it does not,
  // its target is an entry the next time.
  for (unsigned Attempt = 0; Attempt < MaxAttempts; ++Attempt) {
    Regions.clear();
    SmallDenseMap<const BasicBlock *, size_t, 16> Numbers;
    auto CommonRegion = [&](BasicBlock *Block) -> std::optional<size_t> {
      std::optional<size_t> Common;
      for (BasicBlock *From : predecessors(Block)) {
        auto It = Numbers.find(From);
        if (It == Numbers.end() && Members.contains(From))
          continue;
        if (It == Numbers.end() || Common.value_or(It->second) != It->second)
          return std::nullopt;
        Common = It->second;
      }
      return Common;
    };
    for (BasicBlock *Block : Blocks) {
      auto Number =
          Entries.contains(Block) ? std::nullopt : CommonRegion(Block);
      Numbers[Block] = Number.value_or(Regions.size());
      (Number ? Regions[*Number] : Regions.emplace_back()).push_back(Block);
    }
    size_t Known = Entries.size();
    for (const CodeRegion &Region : Regions)
      for (BasicBlock *Block : drop_begin(Region))
        if (!CommonRegion(Block))
          Entries.insert(Block);
    if (Entries.size() == Known)
      break;
  }
  return Regions;
}

/// Whether \p Region is larger than the code that would call it.
static bool isWorthwhile(const CodeRegion &Region,
                         const TargetTransformInfo &Target, int CallCost) {
  if (CallCost < 0)
    return true;
  RegionBorder Border = borderOf(Region);
  unsigned Arguments = Border.Inputs.size() + Border.Outputs.size();
  // An argument is moved into place. An output is also stored and loaded.
  InstructionCost Gain =
      -(CallCost + 2 * int(Arguments) + 3 * int(Border.Outputs.size()));
  Gain -= int(Border.Exits.size()) - 1;
  for (BasicBlock *Block : Region) {
    Gain += Block != Region.front();
    for (Instruction &I : drop_end(*Block))
      Gain += Target.getInstructionCost(&I, TargetTransformInfo::TCK_CodeSize);
  }
  return Arguments <= MaxArguments && Gain.isValid() && Gain > 0;
}

static void chooseRegions(ArrayRef<BasicBlock *> Blocks,
                          const TargetTransformInfo &Target, int CallCost,
                          unsigned Attempt,
                          SmallVectorImpl<CodeRegion> &Chosen) {
  for (CodeRegion &Region : partition(Blocks)) {
    if (isWorthwhile(Region, Target, CallCost) && !whyNotExtractable(Region))
      Chosen.push_back(std::move(Region));
    else if (Region.size() > 1 && Attempt < MaxAttempts)
      chooseRegions(ArrayRef(Region).drop_front(), Target, CallCost,
                    Attempt + 1, Chosen);
  }
}

/// Exception tables belong to the function, so its landing pads stay in it.
static bool canMove(const BasicBlock &Block) {
  return !Block.isEHPad() && !isa<InvokeInst, ResumeInst>(Block.back()) &&
         !whyNotExtractable(Block);
}

static bool markCold(Function &F) {
  bool IsMarked = F.hasFnAttribute(Attribute::Cold) && F.hasMinSize();
  F.removeFnAttr(Attribute::Hot);
  F.addFnAttr(Attribute::Cold);
  if (!F.hasFnAttribute(Attribute::OptimizeForDebugging))
    F.addFnAttr(Attribute::MinSize);
  return !IsMarked;
}

static bool maySplit(const Function &F) {
  using enum Attribute::AttrKind;
  // In a function that never returns, a dead end is no sign of a cold path.
  for (Attribute::AttrKind Kind :
       {AlwaysInline, NoInline, NoReturn, SanitizeAddress, SanitizeHWAddress,
        SanitizeMemory, SanitizeThread})
    if (F.hasFnAttribute(Kind))
      return false;
  return true;
}

static void outline(Function &F, ArrayRef<CodeRegion> Regions,
                    bool HasProfile) {
  OptimizationRemarkEmitter Remarks(&F, nullptr);
  for (Function *Cold : cantFail(extractRegions(Regions, "cold"))) {
    auto *Call = cast<CallInst>(Cold->user_back());
    Call->setIsNoInline();
    markCold(*Cold);
    if (HasProfile)
      Cold->setEntryCount(0);
    Remarks.emit([&] {
      return OptimizationRemark("salvor-outline-cold", "Outlined", Call)
             << "outlined cold code into " << ore::NV("Callee", Cold);
    });
  }
}

static bool split(Function &F, int CallCost, ProfileSummaryInfo &Profile,
                  FunctionAnalysisManager &Analyses) {
  if (F.hasFnAttribute(Attribute::Cold) ||
      F.getCallingConv() == CallingConv::Cold ||
      Profile.isFunctionEntryCold(&F))
    return markCold(F);
  if (!maySplit(F))
    return false;
  bool HasProfile = Profile.hasProfileSummary() && F.hasProfileData();
  BlockSet Warm = findWarm(
      F, Profile,
      HasProfile ? &Analyses.getResult<BlockFrequencyAnalysis>(F) : nullptr);
  if (Warm.empty())
    return !F.hasFnAttribute(Attribute::Hot) && markCold(F);
  if (Warm.size() == F.size())
    return false;

  SmallVector<BasicBlock *, 16> Cold;
  for (BasicBlock *Block : ReversePostOrderTraversal(&F))
    if (!Warm.contains(Block) && canMove(*Block))
      Cold.push_back(Block);
  SmallVector<CodeRegion> Regions;
  chooseRegions(Cold, Analyses.getResult<TargetIRAnalysis>(F), CallCost, 1,
                Regions);
  outline(F, Regions, HasProfile);
  return !Regions.empty();
}

PreservedAnalyses OutlineColdPass::run(Module &M,
                                       ModuleAnalysisManager &Analyses) const {
  auto &Profile = Analyses.getResult<ProfileSummaryAnalysis>(M);
  auto &FunctionAnalyses =
      Analyses.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  bool Changed = false;
  for (Function *F : to_vector(make_pointer_range(M)))
    if (!F->isDeclaration() && !F->hasOptNone())
      Changed |= split(*F, CallCost, Profile, FunctionAnalyses);
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}

} // namespace salvor
