//===- ThreadJumps.cpp - Jump threading -----------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//   a: br m            a: br m.copy      m.copy: br t
//   b: br m       ->   b: br m           m: br %c, t, f
//   m: %p = phi [true, a], [%c, b]
//      br %p, t, f
//
// Each block is visited in reverse post-order, and again when its edges change.
// Loop headers are neither copied nor threaded to, which would give a loop a
// second entry or a second header.
//
// An empty block on a conditional edge is left in place, since only it can hold
// the assignments made on that edge. Threading looks through it instead.
//
//===----------------------------------------------------------------------===//

#include "salvor/Transforms/ThreadJumps.h"
#include "Transforms/PathValues.h"
#include "Transforms/UnfoldSelect.h"
#include "salvor/Update/Cloning.h"
#include "salvor/Update/Salvage.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LazyValueInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace salvor {

/// How many instructions may be copied to save a branch, and under minsize.
constexpr int MaxCopied = 6, MaxCopiedWhenSmall = 3;
/// How many more may be copied to save a switch or a computed jump.
constexpr int SwitchBonus = 6;
/// A block with more phis is not copied, since each may need further phis.
constexpr unsigned MaxPhis = 76;
/// How many blocks one thread may cross.
constexpr unsigned MaxCrossed = 4;
/// How many edges are evaluated for each one that the function starts with.
constexpr unsigned WorkPerEdge = 64;
/// Among so many edges, finding one in a phi or a switch costs as much again.
constexpr unsigned EdgesPerWork = 64;
/// How many instructions of a block are searched for a select or for dead code.
constexpr unsigned MaxScan = 64;

namespace {

/// Edges that cross the same blocks and then go the same way.
struct Thread {
  SmallVector<BasicBlock *, 4> Sources;
  SmallVector<BasicBlock *, MaxCrossed> Crossed;
  BasicBlock *Target;
};

class Threader {
public:
  Threader(Function &F, FunctionAnalysisManager &Analyses);

  bool run();

private:
  bool visit(BasicBlock &Block);
  void revisit(BasicBlock &Block);
  void report(StringRef Kind, const Instruction &At);
  void remove(BasicBlock &Block);
  bool mergeIntoPredecessor(BasicBlock &Block);
  void fold(BasicBlock &Block, BasicBlock &Target);
  int copyCost(BasicBlock &Block) const;
  BasicBlock *targetAfter(ArrayRef<BasicBlock *> Path);
  MapVector<BasicBlock *, SmallVector<BasicBlock *, 4>>
  sourcesByTarget(ArrayRef<BasicBlock *> Crossed);
  std::optional<Thread> findLongThread(ArrayRef<BasicBlock *> Crossed,
                                       int Allowance);
  BasicBlock &copy(BasicBlock &Block, ArrayRef<BasicBlock *> Sources,
                   BasicBlock *Target);
  void apply(const Thread &T);
  bool foldOrThread(BasicBlock &Block);
  bool copyBranchOnPhi(BasicBlock &Block);
  bool unfoldIncomingSelect(BasicBlock &Block);
  bool unfoldOwnSelect(BasicBlock &Block);

  Function &F;
  const TargetTransformInfo &Costs;
  AAResults &Aliases;
  LazyValueInfo Ranges;
  OptimizationRemarkEmitter Remarks;
  Cloner Clones;
  SmallPtrSet<const BasicBlock *, 16> LoopHeaders;
  /// A stack. An entry counts only while it is in IsPending.
  SmallVector<BasicBlock *, 32> Pending;
  SmallPtrSet<BasicBlock *, 32> IsPending;
  int MaxCost;
  int64_t Work = 0;
};

} // namespace

/// What the terminator of \p Block chooses by, or null.
static Value *conditionOf(BasicBlock &Block) {
  Instruction *Jump = Block.getTerminator();
  if (auto *Branch = dyn_cast<BranchInst>(Jump))
    return Branch->isConditional() ? Branch->getCondition() : nullptr;
  return isa<SwitchInst, IndirectBrInst>(Jump) ? Jump->getOperand(0) : nullptr;
}

/// Where \p Block goes if its condition is \p Known, or null.
static BasicBlock *targetFor(BasicBlock &Block, Value *Known) {
  Instruction *Jump = Block.getTerminator();
  if (!Known || !Jump->getNumSuccessors())
    return nullptr;
  if (isa<UndefValue>(Known))
    return Jump->getSuccessor(0);
  if (auto *Address = dyn_cast<BlockAddress>(Known))
    return is_contained(successors(&Block), Address->getBasicBlock())
               ? Address->getBasicBlock()
               : nullptr;
  auto *Number = dyn_cast<ConstantInt>(Known);
  if (auto *Switch = dyn_cast<SwitchInst>(Jump); Switch && Number)
    return Switch->findCaseValue(Number)->getCaseSuccessor();
  return Number ? Jump->getSuccessor(Number->isZero()) : nullptr;
}

static bool canRedirect(const BasicBlock *From) {
  return !isa<IndirectBrInst, CallBrInst>(From->back());
}

static SmallSetVector<BasicBlock *, 8> sourcesOf(BasicBlock &Block) {
  return {pred_begin(&Block), pred_end(&Block)};
}

/// Erases the arithmetic in \p Block that nothing uses. Phis and loads are left
/// to a later pass, since salvage could not describe them.
static void eraseUnused(BasicBlock &Block) {
  SmallSetVector<Instruction *, 8> Unused;
  unsigned Scanned = 0;
  for (Instruction &I : reverse(Block)) {
    if (++Scanned > MaxScan)
      break;
    if (isa<CmpInst, CastInst, BinaryOperator, FreezeInst, SelectInst>(I) &&
        all_of(I.users(),
               [&](User *U) { return Unused.contains(cast<Instruction>(U)); }))
      Unused.insert(&I);
  }
  eraseInstructions(Unused.getArrayRef());
}

/// Replaces the phis of \p Block that have the same value on all edges.
static bool foldPhis(BasicBlock &Block) {
  bool Changed = false;
  for (PHINode &Phi : make_early_inc_range(Block.phis()))
    if (Value *Only = Phi.hasConstantValue()) {
      Phi.replaceAllUsesWith(Only);
      Phi.eraseFromParent();
      Changed = true;
    }
  return Changed;
}

Threader::Threader(Function &F, FunctionAnalysisManager &Analyses)
    : F(F), Costs(Analyses.getResult<TargetIRAnalysis>(F)),
      Aliases(Analyses.getResult<AAManager>(F)),
      Ranges(&Analyses.getResult<AssumptionAnalysis>(F), &F.getDataLayout()),
      Remarks(&F, nullptr), Clones(F),
      MaxCost(F.hasMinSize() ? MaxCopiedWhenSmall : MaxCopied) {}

void Threader::revisit(BasicBlock &Block) {
  if (IsPending.insert(&Block).second)
    Pending.push_back(&Block);
}

void Threader::report(StringRef Kind, const Instruction &At) {
  Remarks.emit([&] {
    return OptimizationRemark("salvor-thread-jumps", Kind, &At) << Kind;
  });
}

void Threader::remove(BasicBlock &Block) {
  for (BasicBlock *Next : successors(&Block))
    revisit(*Next);
  IsPending.erase(&Block);
  LoopHeaders.erase(&Block);
  Ranges.eraseBlock(&Block);
  DeleteDeadBlock(&Block);
}

bool Threader::mergeIntoPredecessor(BasicBlock &Block) {
  BasicBlock *From = Block.getSinglePredecessor();
  if (!From || From == &Block || !From->getSingleSuccessor() ||
      !isa<BranchInst>(From->back()) || Block.hasAddressTaken())
    return false;
  Ranges.eraseBlock(From);
  Ranges.eraseBlock(&Block);
  if (!MergeBlockIntoPredecessor(&Block))
    return false;
  IsPending.erase(&Block);
  // A header that has lost an entry may still be part of a loop.
  if (LoopHeaders.erase(&Block))
    LoopHeaders.insert(From);
  for (BasicBlock *Next : successors(From))
    revisit(*Next);
  revisit(*From);
  return true;
}

/// Makes \p Block jump to \p Target, where it always goes.
void Threader::fold(BasicBlock &Block, BasicBlock &Target) {
  Instruction *Old = Block.getTerminator();
  report("Folded", *Old);
  if (auto *Condition = dyn_cast<Instruction>(conditionOf(Block));
      Condition && Condition->getParent() == &Block && isa<BranchInst>(Old) &&
      !Block.getUniqueSuccessor())
    Condition->replaceAllUsesWith(
        ConstantInt::getBool(F.getContext(), Old->getSuccessor(0) == &Target));
  bool HasKept = false;
  for (BasicBlock *Next : successors(&Block)) {
    if (Next != &Target || std::exchange(HasKept, true))
      Next->removePredecessor(&Block, /*KeepOneInputPHIs=*/true);
    revisit(*Next);
  }
  auto *Jump = BranchInst::Create(&Target);
  Jump->copyMetadata(*Old, LLVMContext::MD_loop);
  ReplaceInstWithInst(Old, Jump);
  eraseUnused(Block);
}

/// The size of a copy of \p Block. It exceeds any limit if there can be none.
int Threader::copyCost(BasicBlock &Block) const {
  constexpr int Forbidden = 1000;
  if (LoopHeaders.contains(&Block) || Block.isEHPad() ||
      !isa<BranchInst, SwitchInst, IndirectBrInst>(Block.back()))
    return Forbidden;
  int Cost = 0;
  unsigned Phis = 0;
  for (Instruction &I : drop_end(Block)) {
    auto *Call = dyn_cast<CallInst>(&I);
    Phis += isa<PHINode>(I);
    if (Phis > MaxPhis || Cost > MaxCopied + SwitchBonus ||
        I.getType()->isTokenTy() || isa<AllocaInst>(I) ||
        (Call && (Call->cannotDuplicate() || Call->isConvergent())))
      return Forbidden;
    if (isa<PHINode>(I) ||
        Costs.getInstructionCost(&I, TargetTransformInfo::TCK_SizeAndLatency) ==
            TargetTransformInfo::TCC_Free)
      continue;
    Cost += !Call ? 1 : isa<IntrinsicInst>(Call) ? 2 : 4;
  }
  return Cost;
}

BasicBlock *Threader::targetAfter(ArrayRef<BasicBlock *> Path) {
  BasicBlock &Last = *Path.back();
  return targetFor(
      Last, PathValues(Path, Ranges, Aliases).constant(*conditionOf(Last)));
}

/// Groups the ways into \p Crossed by the way out that they decide.
MapVector<BasicBlock *, SmallVector<BasicBlock *, 4>>
Threader::sourcesByTarget(ArrayRef<BasicBlock *> Crossed) {
  MapVector<BasicBlock *, SmallVector<BasicBlock *, 4>> Groups;
  SmallVector<BasicBlock *, MaxCrossed + 1> Path{nullptr};
  append_range(Path, Crossed);
  auto Sources = sourcesOf(*Crossed.front());
  Work -= Sources.size() *
          (1 + (Sources.size() + succ_size(Crossed.back())) / EdgesPerWork);
  if (Work < 0)
    return Groups;
  for (BasicBlock *Source : Sources) {
    Path.front() = Source;
    if (!canRedirect(Source) || is_contained(Crossed, Source))
      continue;
    if (BasicBlock *Target = targetAfter(Path))
      Groups[Target].push_back(Source);
  }
  return Groups;
}

/// Looks for a thread that crosses further blocks before \p Crossed, of a size
/// up to \p Allowance.
std::optional<Thread> Threader::findLongThread(ArrayRef<BasicBlock *> Crossed,
                                               int Allowance) {
  BasicBlock &First = *Crossed.front();
  if (Crossed.size() == MaxCrossed)
    return std::nullopt;
  for (BasicBlock *Before : sourcesOf(First)) {
    bool IsEmpty = Before->getSingleSuccessor() &&
                   Before->getFirstNonPHIIt()->isTerminator();
    bool IsOnlyWay = Crossed.size() == 1 && First.getSinglePredecessor();
    if (!(IsEmpty || IsOnlyWay) || !Before->hasNPredecessorsOrMore(2) ||
        !canRedirect(Before) || is_contained(Crossed, Before))
      continue;
    int Left = Allowance - copyCost(*Before);
    if (Left < 0)
      continue;
    SmallVector<BasicBlock *, MaxCrossed> Longer{Before};
    append_range(Longer, Crossed);
    for (auto &[Target, Sources] : sourcesByTarget(Longer))
      if (!LoopHeaders.contains(Target))
        return Thread{Sources, Longer, Target};
    if (std::optional<Thread> Found = findLongThread(Longer, Left))
      return Found;
  }
  return std::nullopt;
}

BasicBlock &Threader::copy(BasicBlock &Block, ArrayRef<BasicBlock *> Sources,
                           BasicBlock *Target) {
  // With fewer ways in, more may be known in the block and after it.
  Ranges.threadEdge(Sources.front(), &Block, Target);
  BasicBlock &Copy = Clones.cloneBlock(Block, Sources, Target);
  eraseUnused(Copy);
  for (BasicBlock *Next : successors(&Block))
    revisit(*Next);
  revisit(Block);
  revisit(Copy);
  return Copy;
}

void Threader::apply(const Thread &T) {
  report("Threaded", T.Crossed.back()->back());
  SmallVector<BasicBlock *, 4> Sources = T.Sources;
  for (BasicBlock *Block : T.Crossed)
    Sources = {
        &copy(*Block, Sources, Block == T.Crossed.back() ? T.Target : nullptr)};
}

bool Threader::foldOrThread(BasicBlock &Block) {
  BasicBlock *Crossed = &Block;
  auto Groups = sourcesByTarget(Crossed);
  if (Groups.size() == 1 &&
      Groups.front().second.size() == sourcesOf(Block).size()) {
    fold(Block, *Groups.front().first);
    return true;
  }
  Groups.remove_if([&](auto &G) { return LoopHeaders.contains(G.first); });
  int Allowance = MaxCost - copyCost(Block) +
                  (isa<BranchInst>(Block.back()) ? 0 : SwitchBonus);
  if (Allowance < 0)
    return false;
  if (!Groups.empty()) {
    auto &[Target, Sources] = *max_element(Groups, [](auto &A, auto &B) {
      return A.second.size() < B.second.size();
    });
    apply({Sources, {Crossed}, Target});
    return true;
  }
  std::optional<Thread> Long = findLongThread(Crossed, Allowance);
  if (Long)
    apply(*Long);
  return Long.has_value();
}

/// Gives a predecessor its own copy of a branch on a phi, so that it branches
/// on the test that it has just made.
bool Threader::copyBranchOnPhi(BasicBlock &Block) {
  auto *Phi = dyn_cast<PHINode>(conditionOf(Block));
  if (!Phi || Phi->getParent() != &Block || !isa<BranchInst>(Block.back()) ||
      Block.getUniquePredecessor() || copyCost(Block) > MaxCost)
    return false;
  for (BasicBlock *From : Phi->blocks())
    if (From->getSingleSuccessor() && canRedirect(From)) {
      report("CopiedBranch", Block.back());
      copy(Block, From, nullptr);
      return true;
    }
  return false;
}

/// Unfolds a select that feeds the condition of \p Block through a phi, if one
/// of its arms decides where the block goes.
bool Threader::unfoldIncomingSelect(BasicBlock &Block) {
  auto *Test = dyn_cast<CmpInst>(conditionOf(Block));
  auto *Phi =
      dyn_cast<PHINode>(Test ? Test->getOperand(0) : conditionOf(Block));
  if (!Phi || Phi->getParent() != &Block ||
      (Test ? !isa<Constant>(Test->getOperand(1))
            : !isa<SwitchInst>(Block.back())))
    return false;
  for (auto [Input, From] : zip(Phi->incoming_values(), Phi->blocks())) {
    auto *Select = dyn_cast<SelectInst>(Input);
    if (!Select || Select->getParent() != From || !Select->hasOneUse() ||
        !From->getSingleSuccessor() || !isa<BranchInst>(From->back()))
      continue;
    std::array Edge{From, &Block};
    auto TargetOf = [&](Value *Arm) {
      PathValues Values(Edge, Ranges, Aliases);
      return targetFor(Block, Test ? Values.compare(*Test, *Arm) : Arm);
    };
    if (TargetOf(Select->getTrueValue()) == TargetOf(Select->getFalseValue()))
      continue;
    report("Unfolded", *Select);
    unfoldIntoPhi(*Select, *Phi);
    return true;
  }
  return false;
}

/// Unfolds a select whose condition is constant on an edge into its block.
bool Threader::unfoldOwnSelect(BasicBlock &Block) {
  if (!isa<PHINode>(Block.front()))
    return false;
  unsigned Scanned = 0;
  for (Instruction &I : make_range(Block.getFirstNonPHIIt(), Block.end())) {
    if (++Scanned > MaxScan)
      break;
    auto *Select = dyn_cast<SelectInst>(&I);
    if (!Select || match(Select, m_LogicalOp()))
      continue;
    Value *Tested = Select->getCondition();
    if (!Tested->getType()->isIntegerTy())
      continue;
    if (Value *Left;
        match(Tested, m_OneUse(m_ICmp(m_Value(Left), m_ConstantInt()))))
      Tested = Left;
    auto *Phi = dyn_cast<PHINode>(Tested);
    if (!Phi || Phi->getParent() != &Block ||
        none_of(Phi->incoming_values(), IsaPred<ConstantInt>))
      continue;
    report("Unfolded", *Select);
    Ranges.eraseBlock(&Block);
    revisit(unfoldInPlace(*Select));
    return true;
  }
  return false;
}

/// Makes one change at \p Block, if there is one to make.
bool Threader::visit(BasicBlock &Block) {
  if (pred_empty(&Block) && !Block.isEntryBlock()) {
    remove(Block);
    return true;
  }
  if (mergeIntoPredecessor(Block))
    return true;
  if (foldPhis(Block)) {
    revisit(Block);
    return true;
  }
  Value *Condition = conditionOf(Block);
  if (BasicBlock *Target = targetFor(Block, Condition)) {
    fold(Block, *Target);
    return true;
  }
  if (LoopHeaders.contains(&Block) || Work <= 0)
    return false;
  // MemorySanitizer reports a branch on an uninitialized value, not a select.
  if (!F.hasFnAttribute(Attribute::SanitizeMemory) &&
      ((Condition && unfoldIncomingSelect(Block)) || unfoldOwnSelect(Block))) {
    revisit(Block);
    return true;
  }
  return Condition && (foldOrThread(Block) || copyBranchOnPhi(Block));
}

bool Threader::run() {
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
  FindFunctionBackedges(F, BackEdges);
  LoopHeaders.insert_range(make_second_range(BackEdges));
  for (BasicBlock *Block : post_order(&F)) {
    revisit(*Block);
    Work += WorkPerEdge * succ_size(Block);
  }
  // Unreachable code can define a value in terms of itself.
  bool Changed = Pending.size() != F.size() && EliminateUnreachableBlocks(F);
  while (!Pending.empty())
    if (BasicBlock *Block = Pending.pop_back_val(); IsPending.erase(Block))
      Changed |= visit(*Block);
  if (Changed)
    EliminateUnreachableBlocks(F);
  return Changed;
}

PreservedAnalyses ThreadJumpsPass::run(Function &F,
                                       FunctionAnalysisManager &Analyses) {
  // Where threads of execution diverge, one more path is one more to run.
  if (Analyses.getResult<TargetIRAnalysis>(F).hasBranchDivergence(&F) ||
      !Threader(F, Analyses).run())
    return PreservedAnalyses::all();
  return PreservedAnalyses::none();
}

} // namespace salvor
