//===- FakeUses.cpp - Uses that stop the optimizer from deleting ----------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "KeepVariables/FakeUses.h"
#include "KeepVariables/StackDepth.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace salvor {

/// The metadata of a pin, and the attribute of a call that is kept apart.
constexpr StringLiteral OwnMark = "salvor.keep";
/// A function gets no more pins of joins than this many for each step.
constexpr unsigned JoinsPerStep = 1;

CallInst &addFakeUse(Value &V, BasicBlock::iterator Before) {
  Function *Intrinsic = Intrinsic::getOrInsertDeclaration(Before->getModule(),
                                                          Intrinsic::fake_use);
  CallInst *Use = CallInst::Create(Intrinsic, {&V}, "", Before);
  Use->setTailCallKind(CallInst::TCK_NoTail);
  if (V.getType()->isPointerTy()) {
    Use->addParamAttr(
        0, Attribute::getWithCaptureInfo(V.getContext(), CaptureInfo::none()));
    Use->addParamAttr(0, Attribute::ReadNone);
  }
  return *Use;
}

static void addPin(Value &V, BasicBlock::iterator Before) {
  CallInst &Pin = addFakeUse(V, Before);
  Pin.setMetadata(OwnMark, MDNode::get(V.getContext(), {}));
  Pin.addFnAttr(Attribute::get(V.getContext(), "call-inline-cost", "0"));
}

namespace {

class JoinPinner {
public:
  JoinPinner(ModuleModel::Entry &Function, SourceSites &Sites)
      : Model(Function.Model), Flow(Model.Flow), Forms(Function.Forms),
        Sites(Sites), IsQuiet(Flow.blocks().size()), HasCalls(IsQuiet.size()),
        Budget(JoinsPerStep * Model.Locations.size()) {}

  void run();

private:
  void findQuietLoops();
  void findBarred(ArrayRef<Term> Visible);
  bool isInQuietLoop(unsigned Block) const {
    return Flow.block(Block).Loop != None && IsQuiet[Flow.block(Block).Loop];
  }
  bool isBarred(Term T) const {
    return anySubterm(T, [&](Term Part) { return Barred.contains(Part); });
  }
  LoadInst *pin(unsigned Slice, unsigned Block);
  void pinExit(unsigned Loop, unsigned Block);

  const FunctionModel &Model;
  const Graph &Flow;
  ClosedForms &Forms;
  SourceSites &Sites;
  /// The headers of innermost loops that call nothing, or may not once inlined.
  BitVector IsQuiet;
  /// The headers of loops with calls that may or may not be inlined.
  BitVector HasCalls;
  /// The joins that would keep a loop from being vectorized.
  DenseSet<Term> Barred;
  size_t Budget;
};

} // namespace

void JoinPinner::findQuietLoops() {
  for (unsigned Block : Flow.reversePostorder()) {
    if (!Flow.isHeader(Block))
      continue;
    IsQuiet.set(Block);
    if (unsigned Outer = Flow.block(Block).OuterLoop; Outer != None)
      IsQuiet.reset(Outer);
  }
  for (const SourceCall &Call : Model.Calls) {
    unsigned Loop = Flow.block(Flow.pointOf(Call.Step).Block).Loop;
    if (Loop != None && Call.IsDefinedHere)
      HasCalls.set(Loop);
    else if (Loop != None && Model.Writes[Call.Step])
      IsQuiet.reset(Loop);
  }
}

/// In `for (...) if (a[i]) last = i;` an unread `last` is carried round the
/// loop by a select, which the vectorizer refuses. A variable that is declared
/// in a loop has nothing to show from its last life. No join that takes either
/// is pinned.
void JoinPinner::findBarred(ArrayRef<Term> Visible) {
  auto ForEachInput = [&](const SourceSymbol &A, auto Visit) {
    for (unsigned From : Flow.block(A.At.Block).Predecessors)
      if (Term Input = Model.valueOnEdge(A, From))
        Visit(Input);
  };
  DenseSet<Term> Read;
  SmallVector<Term, 32> Pending;
  auto MarkRead = [&](Term T) {
    if (T && Read.insert(T).second)
      Pending.push_back(T);
  };
  for (const auto &Reading : Sites.Reads)
    MarkRead(std::get<Term>(Reading));
  while (!Pending.empty()) {
    Term T = Pending.pop_back_val();
    for_each(T->operands(), MarkRead);
    if (T->is(Op::Anchor) && Model.getSymbol(T).What == SourceSymbol::Join)
      ForEachInput(Model.getSymbol(T), MarkRead);
  }

  DenseMap<Term, SmallVector<Term, 2>> Takers;
  DenseSet<Term> IsVisible(from_range, Visible);
  for (auto [Index, A] : enumerate(Model.Anchors)) {
    Term T = Model.anchor(Index);
    if (A.What != SourceSymbol::Join)
      continue;
    if (IsVisible.contains(T) || A.Index >= Sites.Slices.size())
      ForEachInput(A, [&](Term Input) { Takers[Input].push_back(T); });
    else if (Barred.insert(T).second)
      Pending.push_back(T);
    unsigned Loop = Flow.block(A.At.Block).Loop;
    if (isInQuietLoop(A.At.Block) && Loop != A.At.Block &&
        Forms.isCounted(Loop))
      ForEachInput(A, [&](Term Input) {
        if (Input->is(Op::Anchor) && Model.getSymbol(Input).At.Block == Loop &&
            !Read.contains(Input) && Barred.insert(Input).second)
          Pending.push_back(Input);
      });
  }
  while (!Pending.empty())
    for (Term Taker : Takers.lookup(Pending.pop_back_val()))
      if (Barred.insert(Taker).second)
        Pending.push_back(Taker);
}

LoadInst *JoinPinner::pin(unsigned Slice, unsigned Block) {
  auto [Local, Type] = Sites.Slices[Slice];
  BasicBlock *BB = Sites.Blocks[Block];
  if (!Type || !Budget || BB->getFirstInsertionPt() == BB->end())
    return nullptr;
  --Budget;
  IRBuilder<> Builder(BB, BB->getFirstInsertionPt());
  Builder.SetCurrentDebugLocation(DebugLoc());
  Value *Address = Local;
  if (unsigned Bytes = Model.Slices[Slice].Offset / 8)
    Address = Builder.CreateInBoundsPtrAdd(Local, Builder.getInt64(Bytes));
  LoadInst *Load = Builder.CreateAlignedLoad(Type, Address, Align(1));
  // The variable may not have begun its life yet.
  Load->setNoSanitizeMetadata();
  addPin(*Load, std::next(Load->getIterator()));
  return Load;
}

/// Pins what \p Loop leaves to \p Block, which rotation will make a join.
void JoinPinner::pinExit(unsigned Loop, unsigned Block) {
  auto IsLost = [&](Term T) {
    return T->is(Op::Anchor) &&
           Flow.loopContains(Loop, Model.getSymbol(T).At.Block) &&
           (Model.getSymbol(T).What != SourceSymbol::Join ||
            Model.getSymbol(T).At.Block != Loop ||
            !Forms.valueAfterLoop(T, Block));
  };
  for (const SourceVariable &V : Model.Variables) {
    if (!Model.isVisibleOnEntry(V, Block))
      continue;
    for (unsigned Slice : seq(V.FirstSlice, V.EndSlice)) {
      Term Value = Model.valueAt(Slice, {Block, Flow.block(Block).Begin});
      if (Value && anySubterm(Value, IsLost) && !isBarred(Value))
        if (LoadInst *Load = pin(Slice, Block))
          Sites.Reads.emplace_back(Load, Block, Value);
    }
  }
}

void JoinPinner::run() {
  findQuietLoops();
  SmallVector<Term, 8> Visible = Model.visibleJoins();
  findBarred(Visible);
  for (Term T : Visible) {
    const SourceSymbol &A = Model.getSymbol(T);
    unsigned Block = A.At.Block;
    unsigned Loop = Flow.block(Block).Loop;
    bool IsCounted = Loop != None && Forms.isCounted(Loop);
    if (!Barred.contains(T) && (!isInQuietLoop(Block) || HasCalls[Loop]) &&
        !(IsCounted && Loop == Block && Forms.progressionOf(T, Block)))
      pin(A.Index, Block);
  }
  for (unsigned Block : Flow.reversePostorder())
    for (unsigned From : Flow.block(Block).Predecessors)
      if (unsigned Loop = Flow.block(From).Loop;
          Loop != None && !Flow.loopContains(Loop, Block))
        pinExit(Loop, Block);
}

void pinJoins(ModuleModel::Entry &Function, SourceSites &Sites) {
  if (Sites.Blocks.size() > 1 &&
      !mayBeTailRecursive(*Sites.Blocks[0]->getParent()))
    JoinPinner(Function, Sites).run();
}

void removePins(Function &F) {
  unsigned Kind = F.getContext().getMDKindID(OwnMark);
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (isa<IntrinsicInst>(I) && I.hasMetadata(Kind))
      I.eraseFromParent();
}

/// Pins what the records that pass \p IsWanted name. Once \p F has been
/// simplified, what it uses itself is left free, as a second use would hinder
/// the optimizer.
static void pinRecords(Function &F, bool IsUnoptimized,
                       function_ref<bool(const DbgVariableRecord &)> IsWanted) {
  if (mayBeTailRecursive(F))
    return;
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  SmallPtrSet<const Loop *, 8> Quiet;
  for (const Loop *L : Loops.getLoopsInPreorder())
    if (L->isInnermost() && none_of(L->blocks(), hasRealCall))
      Quiet.insert(L);
  Liveness Lives(F);
  // Fake uses are placed anew after inlining, when these can be told.
  InstructionSet Epilogues;
  InstructionSet DeadRecursion;
  if (!IsUnoptimized) {
    Epilogues = findTailCallEpilogues(F);
    DeadRecursion = findDeadRecursion(F, Lives);
  }
  auto HasLeftLoop = [&](const Value &V, const BasicBlock &BB) {
    const Loop *L =
        isa<PHINode>(V) ? Loops.getLoopFor(&definingBlock(V)) : nullptr;
    return L && !L->contains(&BB);
  };
  // Without assignment tracking, a store has no record yet.
  SmallPtrSet<const Value *, 8> Declared;
  if (IsUnoptimized)
    for (Instruction &I : instructions(F))
      for (DbgVariableRecord &R : filterDbgVars(I.getDbgRecordRange()))
        if (R.isDbgDeclare() && IsWanted(R))
          Declared.insert(R.getAddress());

  // Each pin that is added would have the order of its block worked out anew.
  SmallVector<std::pair<Value *, Instruction *>, 16> Pins;
  SmallSetVector<Value *, 16> Wanted;
  // A value needs a use after each loop, or rotation gives it no phi there.
  DenseSet<std::pair<Value *, const Loop *>> Pinned;
  for (BasicBlock &BB : F) {
    if (Quiet.contains(Loops.getLoopFor(&BB)))
      continue;
    CallInst *Last = BB.getTerminatingMustTailCall();
    for (Instruction &I : make_range(
             BB.begin(), Last ? std::next(Last->getIterator()) : BB.end())) {
      Wanted.clear();
      for (DbgVariableRecord &R : filterDbgVars(I.getDbgRecordRange()))
        if (IsWanted(R))
          Wanted.insert_range(R.location_ops());
      if (auto *Store = dyn_cast<StoreInst>(&I);
          Store && Declared.contains(Store->getPointerOperand()))
        Wanted.insert(Store->getValueOperand());
      if (Epilogues.contains(&I))
        continue;
      for (Value *V : Wanted)
        if (isa_and_present<Argument, LoadInst, PHINode, CallBase, SelectInst>(
                V) &&
            canHold(*V->getType()) &&
            !DeadRecursion.contains(dyn_cast<Instruction>(V)) &&
            (IsUnoptimized || !Lives.isUseful(*V) || HasLeftLoop(*V, BB)) &&
            Dominators.dominates(V, &I) && !I.isEHPad() &&
            Pinned.insert({V, Loops.getLoopFor(&BB)}).second)
          Pins.emplace_back(V, &I);
    }
  }
  for (auto [V, Before] : Pins)
    addPin(*V, Before->getIterator());
}

void pinAll(Function &F, const TrackedModule &Sources) {
  pinRecords(F, true, [&](const DbgVariableRecord &R) {
    return Sources.markedBy(R.getVariable());
  });
}

void pinMarked(Function &F, const TrackedModule &Sources,
               const Selection &Which) {
  removePins(F);
  pinRecords(F, false, [&](const DbgVariableRecord &R) {
    return !R.isDbgDeclare() && !Sources.ignoresRecordsOf(R.getVariable()) &&
           Which.keeps(R.getVariable()->getScope()->getSubprogram());
  });
}

void setFakeUsesPure(Module &M, bool ArePure) {
  if (Function *FakeUse =
          Intrinsic::getDeclarationIfExists(&M, Intrinsic::fake_use))
    FakeUse->setMemoryEffects(ArePure ? MemoryEffects::none()
                                      : Intrinsic::getFnAttributes(
                                            M.getContext(), Intrinsic::fake_use)
                                            .getMemoryEffects());
}

void keepCallsApart(Function &F) {
  for (Instruction &I : instructions(F)) {
    if (auto *Call = dyn_cast<CallBase>(&I);
        Call && isRealCall(I) && !Call->cannotMerge()) {
      Call->setCannotMerge();
      Call->addFnAttr(Attribute::get(F.getContext(), OwnMark));
    }
  }
}

void allowMerging(Function &F) {
  for (Instruction &I : instructions(F)) {
    if (auto *Call = dyn_cast<CallBase>(&I); Call && Call->hasFnAttr(OwnMark)) {
      Call->removeFnAttr(Attribute::NoMerge);
      Call->removeFnAttr(OwnMark);
    }
  }
}

} // namespace salvor
