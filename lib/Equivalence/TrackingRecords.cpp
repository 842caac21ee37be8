//===- TrackingRecords.cpp - Records that follow anchors through passes ---===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Equivalence/TrackingRecords.h"
#include "Analysis/GatingFunction.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace salvor {

constexpr StringLiteral MarkerName = ".salvor";
/// A function with more steps is seldom inlined, unless it has one caller.
constexpr unsigned MaxInlinedSteps = 400;

bool isMarker(const DILocalVariable &Variable) {
  return Variable.getName() == MarkerName;
}

/// \p Line is free for the caller's use.
static const DILocalVariable *makeMarker(const DISubprogram *Function,
                                         unsigned Line = 0) {
  auto *Scope = const_cast<DISubprogram *>(Function);
  // A type without a sign keeps passes from guessing how to extend the value.
  DIType *Type = DIBasicType::get(Scope->getContext(),
                                  dwarf::DW_TAG_unspecified_type, MarkerName);
  return DILocalVariable::getDistinct(Scope->getContext(), Scope, MarkerName,
                                      nullptr, Line, Type, 0,
                                      DINode::FlagArtificial, 0, nullptr);
}

static DbgVariableRecord *makeRecord(const DILocalVariable *Marker, Value *V) {
  LLVMContext &Context = Marker->getContext();
  if (!V)
    V = ConstantInt::getTrue(Context);
  return DbgVariableRecord::createDbgVariableRecord(
      V, const_cast<DILocalVariable *>(Marker), DIExpression::get(Context, {}),
      DILocation::get(Context, 0, 0, Marker->getScope()));
}

static void insertAt(BasicBlock::iterator Before, const DILocalVariable *Marker,
                     Value *V = nullptr) {
  Before->getParent()->insertDbgRecordBefore(makeRecord(Marker, V), Before);
}

namespace {

class AnchorMarker {
public:
  AnchorMarker(FunctionModel &Model, const SourceSites &Sites)
      : Model(Model), Flow(Model.Flow), Sites(Sites),
        IsGated(Flow.blocks().size()),
        Start(Sites.Blocks[0]->getFirstNonPHIOrDbgOrAlloca()) {}

  void run();

private:
  void reuseVariables();
  void need(Term T);
  void needInputsOf(const SourceSymbol &A);
  void needMemory();
  void mark(unsigned Index);
  void findLoops();
  void markExits();

  FunctionModel &Model;
  const Graph &Flow;
  const SourceSites &Sites;
  SmallDenseSet<Term, 16> Needed;
  SmallVector<Term, 16> Pending;
  BitVector IsGated;
  BasicBlock::iterator Start;
};

} // namespace

/// The records of a variable that only ever is one anchor serve as its marker.
void AnchorMarker::reuseVariables() {
  for (const SourceVariable &V : Model.Variables) {
    if (V.EndSlice != V.FirstSlice + 1 || V.Base)
      continue;
    auto Writes = make_filter_range(
        Model.Slices[V.FirstSlice].Values.assignments(),
        [&](const Assignment &A) { return !Model.isUndefined(A.Value); });
    Term Value = hasSingleElement(Writes)
                     ? Model.definitionOf(Writes.begin()->Value)
                     : nullptr;
    if (!Value || !Value->is(Op::Anchor))
      continue;
    SourceSymbol &A = Model.Anchors[Value->payload()];
    Point At = Writes.begin()->At;
    // Only a marker can be put back where rotation has lost it.
    if (!A.Marker && !Flow.isHeader(At.Block) &&
        Sites.Values[Value->payload()] && A.At.Block == At.Block &&
        (A.What == SourceSymbol::Argument ? At.Next <= Model.FirstStatement
                                          : At.Next == A.At.Next + 2))
      A.Marker = V.Node;
  }
}

void AnchorMarker::need(Term T) {
  if (T && !T->is(Op::Constant) && Needed.insert(T).second)
    Pending.push_back(T);
}

void AnchorMarker::needInputsOf(const SourceSymbol &A) {
  need(A.Address);
  need(A.Definition);
  if (A.What != SourceSymbol::Join)
    return;
  unsigned Block = A.At.Block;
  for (unsigned From : Flow.block(Block).Predecessors)
    need(Model.valueOnEdge(A, From));
  if (IsGated[Block])
    return;
  IsGated.set(Block);
  for (unsigned Fork : getGatingRegion(Flow, Block))
    need(Model.Branches[Fork].Condition);
  if (!Flow.isHeader(Block))
    return;
  for (unsigned Test = Flow.block(Block).Predecessors.back();
       Flow.loopContains(Block, Test); Test = Flow.block(Test).Dominator)
    if (any_of(Flow.block(Test).Successors,
               [&](unsigned To) { return !Flow.loopContains(Block, To); }))
      need(Model.Branches[Test].Condition);
}

/// A store may define a variable if it goes to an object of this function or,
/// after inlining, of a caller.
void AnchorMarker::needMemory() {
  SmallPtrSet<Term, 8> Objects;
  for (const StackObject &Object : Model.Objects) {
    need(Object.Address);
    Objects.insert(Object.Address);
  }
  for (const MemoryVariable &V : Model.MemoryVariables)
    need(V.Address);
  const Function &F = *Sites.Blocks[0]->getParent();
  bool MayBeInlined = !F.hasFnAttribute(Attribute::NoInline) &&
                      (Model.Locations.size() <= MaxInlinedSteps ||
                       F.hasFnAttribute(Attribute::AlwaysInline) ||
                       (F.hasLocalLinkage() && F.hasOneUse()));
  bool MayDefineVariable = false;
  for (const MemoryAccess &Access : Model.Accesses) {
    if (Access.What > MemoryAccess::Copy || !Access.Address)
      continue;
    if (MayBeInlined || anySubterm(Access.Address, [&](Term Part) {
          return Objects.contains(Part);
        })) {
      need(Access.Operand);
      MayDefineVariable = true;
    }
  }
  if (MayDefineVariable && Model.Locations.size() <= MaxInlinedSteps)
    for (const SourceBranch &Branch : Model.Branches)
      need(Branch.Condition);
}

void AnchorMarker::mark(unsigned Index) {
  SourceSymbol &A = Model.Anchors[Index];
  Value *V = Sites.Values[Index];
  if (!V || A.Marker)
    return;
  std::optional<BasicBlock::iterator> Where = Start;
  if (auto *I = dyn_cast<Instruction>(V);
      I && !(isa<AllocaInst>(I) && I->comesBefore(&**Where))) {
    const auto *Invoke = dyn_cast<InvokeInst>(I);
    if (Invoke && !Invoke->getNormalDest()->getSinglePredecessor())
      return;
    Where = I->getInsertionPointAfterDef();
  }
  if (Where)
    insertAt(*Where, A.Marker = makeMarker(Model.Subprogram), V);
}

void AnchorMarker::findLoops() {
  for (auto [Header, B] : enumerate(Flow.blocks())) {
    if (!Flow.isHeader(Header))
      continue;
    SourceLoop &L = Model.Loops.emplace_back(Header);
    for (unsigned From : B.Predecessors)
      if (const MDNode *Id = Sites.Blocks[From]->getTerminator()->getMetadata(
              LLVMContext::MD_loop);
          Id && Id->getNumOperands() > 1 && Flow.isBackEdge(From, Header))
        L.Start = dyn_cast_if_present<DILocation>(Id->getOperand(1));
  }
}

/// What a loop leaves behind may be computed in a new way after it, and then
/// only a use of the value leads there.
void AnchorMarker::markExits() {
  SmallDenseMap<Term, unsigned, 8> LastMarked;
  for (auto [Load, Block, Value] : Sites.Reads) {
    if (!Value || !Needed.contains(Value))
      continue;
    unsigned Left = None;
    anySubterm(Value, [&](Term T) {
      unsigned Loop = T->is(Op::Anchor)
                          ? Flow.block(Model.getSymbol(T).At.Block).Loop
                          : None;
      for (; Loop != None && !Flow.loopContains(Loop, Block);
           Loop = Flow.block(Loop).OuterLoop)
        Left = Loop;
      return Left != None;
    });
    if (Left == None)
      continue;
    auto [Last, IsFirst] = LastMarked.try_emplace(Value, Block);
    if (IsFirst)
      Model.Exits[Value] = {Left, makeMarker(Model.Subprogram)};
    else if (Flow.dominates(Last->second, Block) ||
             Model.Exits[Value].Loop != Left)
      continue;
    Last->second = Block;
    // An extension is often all that is left of the read.
    Instruction *Read = Load;
    if (Load->hasOneUse() && isa<SExtInst, ZExtInst>(Load->user_back()))
      Read = Load->user_back();
    insertAt(std::next(Read->getIterator()), Model.Exits[Value].Marker, Read);
  }
}

void AnchorMarker::run() {
  reuseVariables();
  for (const SourceVariable &V : Model.Variables)
    for (unsigned Slice : seq(V.FirstSlice, V.EndSlice))
      for (const Assignment &A : Model.Slices[Slice].Values.assignments())
        need(Model.definitionOf(A.Value));
  for (Term Join : Model.visibleJoins())
    need(Join);
  for (const SourceCall &Call : Model.Calls)
    if (Call.IsDefinedHere || Call.Symbol)
      for (Term Argument : Call.Arguments)
        need(Argument);
  needMemory();
  need(Model.Returned);

  while (!Pending.empty()) {
    Term T = Pending.pop_back_val();
    for (Term Operand : T->operands())
      need(Operand);
    if (T->is(Op::Anchor)) {
      needInputsOf(Model.getSymbol(T));
      mark(T->payload());
    }
  }
  if (Flow.blocks().size() == 1)
    return;
  findLoops();
  if (!Model.Loops.empty())
    markExits();
  // These tell markJoins which block it is in, and where the records of phis
  // end. Their line is one more than the block.
  for (auto [Block, B] : enumerate(Flow.blocks()))
    if (auto Top = Sites.Blocks[Block]->getFirstInsertionPt();
        IsGated[Block] && Top != Sites.Blocks[Block]->end())
      insertAt(Top, makeMarker(Model.Subprogram, Block + 1));
}

void markAnchors(FunctionModel &Model, const SourceSites &Sites) {
  AnchorMarker(Model, Sites).run();
}

/// Copies the record \p R of a phi as the marker of its join at \p Block.
static void markJoin(FunctionModel &Model, const SourceVariable &V,
                     unsigned Block, DbgVariableRecord &R) {
  auto Fragment = R.getFragmentOrEntireVariable();
  if (!R.isDbgValue() || R.isKillLocation() || R.hasArgList() ||
      R.getExpression()->isComplex())
    return;
  const DILocalVariable *Marker = nullptr;
  for (unsigned Slice : seq(V.FirstSlice, V.EndSlice)) {
    Term T = Model.valueAt(Slice, {Block, Model.Flow.block(Block).Begin});
    uint64_t Offset = Model.Slices[Slice].Offset - V.Base;
    if (!T || !T->is(Op::Anchor) || Offset < Fragment.startInBits() ||
        Offset + T->width() > Fragment.endInBits())
      continue;
    SourceSymbol &A = Model.Anchors[T->payload()];
    if (A.What != SourceSymbol::Join || A.Marker || A.Index != Slice)
      continue;
    A.Marker = Marker = Marker ? Marker : makeMarker(Model.Subprogram);
    A.MarkerOffset = Offset - Fragment.startInBits();
    A.IsPointer = R.getValue()->getType()->isPointerTy();
  }
  if (Marker)
    makeRecord(Marker, R.getValue())->insertAfter(&R);
}

void markJoins(Function &F, FunctionModel &Model) {
  if (Model.Flow.blocks().size() == 1)
    return;
  SmallDenseMap<const DILocalVariable *, const SourceVariable *, 16> Variables;
  for (const SourceVariable &V : Model.Variables)
    Variables[V.Node] = &V;
  for (BasicBlock &BB : F) {
    SmallVector<DbgVariableRecord *, 8> OfPhis;
    bool IsAtTop = true;
    for (Instruction &I : make_range(BB.getFirstInsertionPt(), BB.end())) {
      for (DbgVariableRecord &R :
           make_early_inc_range(filterDbgVars(I.getDbgRecordRange()))) {
        if (!isMarker(*R.getVariable()) || !R.getVariable()->getLine()) {
          OfPhis.push_back(&R);
          continue;
        }
        if (std::exchange(IsAtTop, false))
          for (DbgVariableRecord *Phi : OfPhis)
            if (const SourceVariable *V = Variables.lookup(Phi->getVariable()))
              markJoin(Model, *V, R.getVariable()->getLine() - 1, *Phi);
        R.eraseFromParent();
      }
      IsAtTop = false;
    }
  }
}

void addLink(Value &V, Instruction &Before) {
  insertAt(Before.getIterator(),
           makeMarker(Before.getFunction()->getSubprogram()), &V);
}

DILocalVariable *addWaymark(BasicBlock &BB) {
  const DILocalVariable *Marker = makeMarker(BB.getParent()->getSubprogram());
  insertAt(BB.getFirstInsertionPt(), Marker);
  return const_cast<DILocalVariable *>(Marker);
}

void removeMarkers(Function &F) {
  for (Instruction &I : instructions(F))
    for (DbgVariableRecord &R :
         make_early_inc_range(filterDbgVars(I.getDbgRecordRange())))
      if (isMarker(*R.getVariable()))
        R.eraseFromParent();
}

} // namespace salvor
