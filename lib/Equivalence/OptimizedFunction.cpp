//===- OptimizedFunction.cpp - Where anchors are in the optimized IR ------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Equivalence/OptimizedFunction.h"
#include "Equivalence/OptimizedFunctionBuilder.h"
#include "Equivalence/Watches/Redirects.h"
#include "Support/Calls.h"
#include "salvor/Dwarf/Records.h"
#include "salvor/Term/Lift.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace salvor {

/// How deep the structure of a value is noted.
constexpr unsigned MaxDepth = 8;

void OptimizedFunctionBuilder::findHomes() {
  for (Instruction &I : instructions(F)) {
    for (DbgVariableRecord &R : filterDbgVars(I.getDbgRecordRange())) {
      const TrackedModule::Marked *What = Sources.markedBy(R.getVariable());
      if (What ? What->IsObject : Sources.isMemoryVariable(R.getVariable()))
        Result.Memory.addHomeRange(R, What);
    }
  }
  Result.Memory.addAllocas(F);
}

/// Every block starts with a step of its own, so that points differ.
void OptimizedFunctionBuilder::scan() {
  unsigned Next = 0;
  for (BasicBlock &BB : F) {
    auto Block = static_cast<unsigned>(Blocks.size());
    IndexOf[&BB] = Block;
    Blocks.push_back(&BB);
    for (Instruction &I : BB) {
      bool HasMarkers = false;
      for (DbgVariableRecord &R : filterDbgVars(I.getDbgRecordRange())) {
        addInlinedCalls(R.getDebugLoc().getInlinedAt(),
                        R.getVariable()->getScope()->getSubprogram());
        bool IsMarker = Sources.markedBy(R.getVariable());
        if (!IsMarker &&
            (R.isDbgDeclare() || !Sources.isMemoryVariable(R.getVariable())))
          continue;
        Next += !std::exchange(HasMarkers, true);
        (IsMarker ? Markers : Candidates)[keyOf(R)].push_back(
            {{Block, Next}, &R});
      }
      if (const DILocation *At = I.getDebugLoc(); At && !isa<PHINode>(I)) {
        Located.push_back({&I, {Block, Next}});
        if (At->getInlinedAt() && !InlinedCalls.contains(At->getInlinedAt()))
          addInlinedCalls(At->getInlinedAt(), At->getScope()->getSubprogram());
      }
      if (isa<CallBase>(I) || I.mayWriteToMemory())
        Effects.push_back({&I, {Block, Next}});
      Next += isRealCall(I) || Result.Memory.affectsHome(I);
    }
    Flow.addBlock(++Next);
  }
  for (auto [Index, BB] : enumerate(Blocks))
    for (const BasicBlock *To : successors(BB))
      Flow.addEdge(Index, IndexOf[To]);
  Flow.analyze();
}

/// A machine instruction keeps nothing of its origin but the location. Copies
/// of an instruction at different points therefore each get their own node.
void OptimizedFunctionBuilder::separateLocations() {
  SmallPtrSet<const DILocation *, 16> Shared;
  for (auto [I, At] : Located)
    if (Result.Points.try_emplace(I->getDebugLoc(), At).first->second != At)
      Shared.insert(I->getDebugLoc());
  DenseMap<std::pair<const DILocation *, unsigned>, DILocation *> Copies;
  for (auto [I, At] : Located) {
    const DILocation *Old = I->getDebugLoc();
    if (!Shared.contains(Old))
      continue;
    Result.Points.erase(Old);
    DILocation *&Own = Copies[{Old, At.Next}];
    if (!Own)
      Own = MDNode::replaceWithDistinct(Old->clone());
    Result.Points[Own] = At;
    I->setDebugLoc(Own);
  }
}

Term OptimizedFunctionBuilder::addValue(Value *V, unsigned Width) {
  Result.Values.push_back({V});
  return terms().opaque(Op::Anchor, Width, Result.Values.size() - 1);
}

/// Finds the source loop whose metadata starts with \p At or, failing that, the
/// one that has a branch there.
void OptimizedFunctionBuilder::identify(OptimizedFunction::Loop &L,
                                        const DILocation *At, bool IsStart) {
  ModuleModel::Entry *Known =
      At ? Sources.getModel(At->getScope()->getSubprogram()) : nullptr;
  if (!Known || L.Model)
    return;
  const FunctionModel &Model = Known->Model;
  SmallSetVector<unsigned, 2> Headers;
  if (IsStart) {
    for (const SourceLoop &Own : Model.Loops)
      if (Own.Start && isSameInSource(*Own.Start, *At))
        Headers.insert(Own.Header);
  } else {
    for (unsigned Step : Model.stepsAt(*At)) {
      const Graph::Block &B = Model.Flow.block(Model.Flow.pointOf(Step).Block);
      if (Step + 1 == B.End && B.Successors.size() > 1 && B.Loop != None)
        Headers.insert(B.Loop);
    }
  }
  if (Headers.size() != 1)
    return;
  L.Model = &Model;
  L.InlinedAt = At->getInlinedAt();
  L.SourceHeader = Headers[0];
}

void OptimizedFunctionBuilder::findLoops() {
  for (auto [Header, B] : enumerate(Flow.blocks())) {
    if (!Flow.isHeader(Header))
      continue;
    OptimizedFunction::Loop &L = Result.Loops[Header];
    L.Count = addValue(Blocks[Header], 64);
    const Instruction *Latch = Blocks[B.Predecessors.back()]->getTerminator();
    MDNode *Id = Latch->getMetadata(LLVMContext::MD_loop);
    if (Id && Id->getNumOperands() > 1) {
      identify(L, dyn_cast_if_present<DILocation>(Id->getOperand(1)), true);
      L.IsVectorized = findOptionMDForLoopID(Id, "llvm.loop.isvectorized");
      L.IsUnrolled = findOptionMDForLoopID(Id, "llvm.loop.unroll.disable") ||
                     findOptionMDForLoopID(Id, "llvm.loop.peeled.count");
    }
    identify(L, Latch->getDebugLoc(), false);
    if (L.Model)
      LoopsOf[L.InlinedAt].push_back(Header);
  }
}

/// \p T with its values replaced by their structure, except for phis.
Term OptimizedFunctionBuilder::expand(Term T, unsigned Depth) {
  return terms().rewrite(T, [&](Term Part) -> std::optional<Term> {
    if (!Part->is(Op::Anchor))
      return std::nullopt;
    const OptimizedValue &V = Result.valueOf(Part);
    return V.Structure && Depth && !isa<PHINode>(V.Handle)
               ? expand(V.Structure, Depth - 1)
               : Part;
  });
}

/// Strength reduction deletes such phis, but the loop can still be counted.
Term OptimizedFunctionBuilder::recurrenceOf(const PHINode &Phi, Term Self,
                                            unsigned Depth) {
  unsigned Header = IndexOf[Phi.getParent()];
  ArrayRef<unsigned> From = Flow.block(Header).Predecessors;
  if (!Flow.isHeader(Header) || From.size() != 2 ||
      Phi.getType()->isFPOrFPVectorTy() || Phi.getType()->isVectorTy())
    return nullptr;
  auto Incoming = [&](unsigned Block) {
    return termOf(Phi.getIncomingValueForBlock(Blocks[Block]), Depth);
  };
  Term Step = terms().sub(expand(Incoming(From[1]), MaxDepth), Self);
  if (!Step || anySubterm(Step, [&](Term T) {
        const auto *I =
            T->is(Op::Anchor)
                ? dyn_cast_if_present<Instruction>(Result.valueOf(T).Handle)
                : nullptr;
        return I && Flow.loopContains(Header, IndexOf[I->getParent()]);
      }))
    return nullptr;
  return AddRecurrence{Incoming(From[0]), Step}.at(
      terms(), Result.Loops.at(Header).Count);
}

Term OptimizedFunctionBuilder::termOf(const Value *V, unsigned Depth) {
  unsigned Width = V ? widthOf(V->getType(), Layout) : 0;
  if (!Width || isa<PoisonValue>(V))
    return nullptr;
  // This is no value, but lets a phi be recognized that takes it.
  if (isa<UndefValue>(V)) {
    Term &Own = Lifted[V];
    return Own ? Own : Own = addValue(nullptr, Width);
  }
  if (isa<ConstantData>(V))
    return lift(terms(), *V, Layout, [](const Value *) { return nullptr; });
  if (Term Known = Lifted.lookup(V))
    return Known;
  const auto *Phi = dyn_cast<PHINode>(V);
  if (Phi && Phi->getNumIncomingValues() == 1 && Depth < MaxDepth)
    return termOf(Phi->getIncomingValue(0), Depth + 1);
  Term T = Lifted[V] = addValue(const_cast<Value *>(V), Width);
  if (Phi)
    Result.Values[T->payload()].Structure =
        Depth < 4 * MaxDepth ? recurrenceOf(*Phi, T, Depth + 1) : nullptr;
  else if (isa<Instruction>(V) && Depth < 4 * MaxDepth)
    Result.Values[T->payload()].Structure =
        lift(terms(), *V, Layout,
             [&](const Value *Operand) { return termOf(Operand, Depth + 1); });
  return T;
}

ArrayRef<Term>
OptimizedFunctionBuilder::Phis::heldOnEntry(unsigned Block) const {
  Held.clear();
  for (const PHINode &Phi : R.Blocks[Block]->phis())
    Held.push_back(R.termOf(&Phi));
  return Held;
}

ArrayRef<Term> OptimizedFunctionBuilder::Phis::heldOnEdge(unsigned From,
                                                          unsigned To) const {
  Held.clear();
  for (const PHINode &Phi : R.Blocks[To]->phis())
    Held.push_back(R.termOf(Phi.getIncomingValueForBlock(R.Blocks[From])));
  if (ExpandsOffsets)
    for (Term &T : Held)
      T = R.expandOffset(T);
  return Held;
}

Term OptimizedFunctionBuilder::Phis::edgeCondition(unsigned From,
                                                   unsigned To) const {
  const auto *Branch = dyn_cast<BranchInst>(R.Blocks[From]->getTerminator());
  if (!UsesBranches || !Branch || !Branch->isConditional())
    return nullptr;
  Term Taken = R.termOf(Branch->getCondition());
  return Branch->getSuccessor(0) == R.Blocks[To] ? Taken
                                                 : terms().bitNot(Taken);
}

/// A loop that repeats an anchor but has lost its markers, as a vectorized one
/// has, would otherwise keep the value from before it.
void OptimizedFunctionBuilder::endInLoops(OptimizedFunction::Key K,
                                          const TrackedModule::Marked &What,
                                          SmallVectorImpl<Assignment> &All) {
  const FunctionModel &Model = *What.Model;
  auto Loops = LoopsOf.find(K.second);
  if (Loops == LoopsOf.end() || Model.Flow.block(What.Block).Loop == None)
    return;
  for (unsigned Header : Loops->second) {
    const OptimizedFunction::Loop &L = Result.loopAt(Header);
    if (L.Model != &Model ||
        !Model.Flow.loopContains(L.SourceHeader, What.Block) ||
        any_of(All, [&](const Assignment &A) {
          return Flow.loopContains(Header, A.At.Block);
        }))
      continue;
    Point Top{Header, Flow.block(Header).Begin};
    All.insert(
        partition_point(
            All, [&](const Assignment &A) { return A.At.Next < Top.Next; }),
        {Top, nullptr});
  }
}

/// Unrolling an outer loop leaves several runs of an inner one. If a run has
/// lost its first marker, it must not start with the last of the run before.
/// The marker of anything that comes before the loop shows a new run.
void OptimizedFunctionBuilder::endBetweenRuns(
    OptimizedFunction::Key K, const TrackedModule::Marked &What,
    SmallVectorImpl<Assignment> &All) {
  const Graph &Meant = What.Model->Flow;
  auto Loops = LoopsOf.find(K.second);
  if (Loops == LoopsOf.end() ||
      count_if(Loops->second, [&](unsigned Header) {
        const OptimizedFunction::Loop &L = Result.loopAt(Header);
        return L.Model == What.Model && L.SourceHeader == What.Block;
      }) < 2)
    return;
  for (const auto &[Other, Records] : Markers) {
    if (Other.second != K.second || Records.size() < 2)
      continue;
    const TrackedModule::Marked &Earlier = *Sources.markedBy(Other.first);
    if (Earlier.Model != What.Model || Earlier.IsExit ||
        Earlier.Block == What.Block ||
        !Meant.dominates(Earlier.Block, What.Block))
      continue;
    for (const Found &R : Records) {
      auto *Next = partition_point(
          All, [&](const Assignment &A) { return A.At.Next < R.At.Next; });
      if (Next == All.end() || Next->At != R.At)
        All.insert(Next, {R.At, nullptr});
    }
  }
}

/// A rotated loop has the marker of a value at its end, and in a block before
/// it that is often dropped. Then only the source says how the value starts.
void OptimizedFunctionBuilder::startLoop(OptimizedFunction::Key K,
                                         const TrackedModule::Marked &What,
                                         SmallVectorImpl<Assignment> &All) {
  unsigned Header = All.size() == 1 ? Flow.block(All[0].At.Block).Loop : None;
  if (!What.Start || Header == None || !All[0].Value ||
      All[0].Value->is(Op::Constant))
    return;
  const OptimizedFunction::Loop &L = Result.loopAt(Header);
  ArrayRef<unsigned> From = Flow.block(Header).Predecessors;
  if (L.Model != What.Model || L.InlinedAt != K.second ||
      L.SourceHeader != What.Block || From.size() != 2)
    return;
  for (const PHINode &Phi : Blocks[Header]->phis())
    if (termOf(Phi.getIncomingValueForBlock(Blocks[From[0]])) == What.Start &&
        termOf(Phi.getIncomingValueForBlock(Blocks[From[1]])) == All[0].Value &&
        All.size() == 1)
      All.insert(All.begin() + (All[0].At.Block < Header),
                 {{Header, Flow.block(Header).Begin}, termOf(&Phi)});
}

/// The value that a read after a loop finds was there before the read.
void OptimizedFunctionBuilder::anticipate(ArrayRef<Found> Records,
                                          MutableArrayRef<Assignment> All) {
  for (auto [Index, A] : enumerate(All)) {
    if (Index && All[Index - 1].At.Block == A.At.Block)
      continue;
    const DbgVariableRecord &R = *Records[Index].Record;
    const auto *Phi = dyn_cast_if_present<PHINode>(
        R.hasArgList() ? nullptr : R.getVariableLocationOp(0));
    if (Phi && All.size() == 1 && !Flow.isHeader(IndexOf[Phi->getParent()]))
      A.At.Block = IndexOf[Phi->getParent()];
    A.At.Next = Flow.block(A.At.Block).Begin;
  }
}

/// The low \p Width bits of the value of \p R.
Term OptimizedFunctionBuilder::readRecord(const DbgVariableRecord &R,
                                          unsigned Width) {
  if (R.isDbgDeclare() || isRedirected(*R.getDebugLoc()))
    return nullptr;
  SmallVector<Term, 2> Operands;
  for (const Value *V : R.location_ops())
    Operands.push_back(termOf(V));
  Term Value = readExpression(terms(), *R.getExpression(), Operands, 64, false,
                              Layout.getPointerSizeInBits());
  // Anything that a record reads from memory may be out of date.
  if (!Value || anySubterm(Value, [](Term T) { return T->is(Op::Load); }))
    return nullptr;
  // A bool is one bit in the IR, and a long double 80.
  if (Value->width() == 1 || Value->width() == 80 || Value->is(Op::Constant))
    Value = terms().zext(Value, Width);
  return terms().trunc(Value, Width);
}

void OptimizedFunctionBuilder::buildCell(OptimizedFunction::Key K,
                                         ArrayRef<Found> Records) {
  const TrackedModule::Marked *What = Sources.markedBy(K.first);
  SmallVector<Assignment, 2> All;
  for (auto [At, R] : Records)
    All.push_back({At, R->getExpression()->isFragment()
                           ? nullptr
                           : readRecord(*R, What->Width)});
  if (What->IsExit)
    anticipate(Records, All);
  else
    endInLoops(K, *What, All);
  startLoop(K, *What, All);
  if (!What->IsExit)
    endBetweenRuns(K, *What, All);
  bool IsInLoop = What->Model->Flow.block(What->Block).Loop != None;
  Result.Cells.try_emplace(K, Flow, std::move(All), Phis(*this, !IsInLoop));
}

/// Adds the call \p At of \p Callee, and the calls that it is inlined in. The
/// function itself has no call.
void OptimizedFunctionBuilder::addInlinedCalls(const DILocation *At,
                                               const DISubprogram *Callee) {
  while (InlinedCalls.insert(At).second) {
    if (const ModuleModel::Entry *Known = Sources.getModel(Callee))
      Result.HasStackObjects |= !Known->Model.Objects.empty() ||
                                !Known->Model.MemoryVariables.empty();
    if (!At)
      return;
    Result.Callees[At->getInlinedAt()].emplace_back(Callee, At);
    Callee = At->getScope()->getSubprogram();
    At = At->getInlinedAt();
  }
}

void OptimizedFunctionBuilder::run(const TargetLibraryInfo &Library) {
  findHomes();
  scan();
  separateLocations();
  Result.Entry =
      DILocation::getDistinct(F.getContext(), 0, 0, F.getSubprogram());
  Result.Points[Result.Entry] = {0, Flow.block(0).End - 1};
  findLoops();
  for (auto &[K, Records] : Markers)
    buildCell(K, Records);
  addInlinedCalls(nullptr, F.getSubprogram());
  if (!Result.HasStackObjects)
    return;
  for (auto &[K, Records] : Candidates)
    buildSegments(K, Records);
  Result.Memory.addEffects(Effects, Library, terms(),
                           [&](const Value *V) { return termOf(V); });
}

OptimizedFunction::OptimizedFunction(Function &F, TrackedModule &Sources,
                                     FunctionAnalysisManager &Analyses) {
  OptimizedFunctionBuilder(F, Sources, *this)
      .run(Analyses.getResult<TargetLibraryAnalysis>(F));
}

std::optional<Point>
OptimizedFunction::pointOf(const DILocation *Location) const {
  auto It = Points.find(Location);
  return It == Points.end() ? std::nullopt : std::optional(It->second);
}

ArrayRef<Point> OptimizedFunction::copiesOf(const DILocation &Location) const {
  auto Of = [&](const DILocation &L) -> auto & {
    return Copies[{L.getLine(), L.getColumn(),
                   L.getScope()->getNonLexicalBlockFileScope(),
                   L.getInlinedAt()}];
  };
  if (Copies.empty())
    for (auto [Own, At] : Points)
      if (!is_contained(Of(*Own), At))
        Of(*Own).push_back(At);
  return Of(Location);
}

const SSAVariable *OptimizedFunction::cellOf(Key K) const {
  auto It = Cells.find(K);
  return It == Cells.end() ? nullptr : &It->second;
}

ArrayRef<std::pair<const DISubprogram *, const DILocation *>>
OptimizedFunction::calleesOf(const DILocation *InlinedAt) const {
  auto It = Callees.find(InlinedAt);
  if (It == Callees.end())
    return {};
  return It->second;
}

} // namespace salvor
