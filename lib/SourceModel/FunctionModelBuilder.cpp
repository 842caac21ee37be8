//===- FunctionModelBuilder.cpp - From unoptimized IR to its model --------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// First each write to a slice is given a number, and the slices' cells are
// built from the numbers. Then the blocks are lifted in reverse postorder, in
// which the write that a read sees has always been lifted before it.
//
//===----------------------------------------------------------------------===//

#include "SourceModel/FunctionModelBuilder.h"
#include "salvor/Term/Lift.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace salvor {

/// A larger term is not worth recomputing, and becomes an anchor.
constexpr unsigned MaxTermSize = 160;
/// A larger switch is taken to choose in an unknown way.
constexpr unsigned MaxCases = 64;
constexpr unsigned MaxAggregateWidth = 512;

bool canRead(const Function &F) {
  return !F.hasOptNone() && !F.isPresplitCoroutine() &&
         !F.getDataLayout().isBigEndian();
}

/// The width of a term for a \p Ty. Unlike lift(), the model has terms for
/// small aggregates, in which calls return structures.
static unsigned getTermWidth(Type *Ty, const DataLayout &Layout) {
  if (!Ty->isAggregateType() || Ty->isScalableTy())
    return widthOf(Ty, Layout);
  uint64_t Width = Layout.getTypeStoreSizeInBits(Ty);
  return Width <= MaxAggregateWidth ? Width : 0;
}

/// \p At, or the call in the function itself that it was inlined at.
static const DILocation *getOutermostLocation(const DILocation *At) {
  while (At && At->getInlinedAt())
    At = At->getInlinedAt();
  return At;
}

Term FunctionModelBuilder::addAnchor(SourceSymbol A, unsigned Width,
                                     Value *Site) {
  A.Width = Width;
  A.IsPointer = Site && Site->getType()->isPointerTy();
  Model.Anchors.push_back(A);
  // A record cannot name an aggregate.
  Sites.Values.push_back(Site && !Site->getType()->isAggregateType() ? Site
                                                                     : nullptr);
  return Terms.opaque(Op::Anchor, Width, Model.Anchors.size() - 1);
}

Term FunctionModelBuilder::undefined(unsigned Width) {
  Term &T = UndefinedOf[Width];
  return T ? T : T = addAnchor({SourceSymbol::Undefined, {0, 0}}, Width);
}

Term FunctionModelBuilder::Namer::name(unsigned Block) const {
  Term &T = Names[Block];
  if (!T)
    T = R.addAnchor(
        {SourceSymbol::Join, {Block, R.Model.Flow.block(Block).Begin}, Slice},
        R.Model.Slices[Slice].Width);
  return T;
}

void FunctionModelBuilder::numberSteps() {
  for (BasicBlock &BB : F) {
    IndexOf[&BB] = Sites.Blocks.size();
    Sites.Blocks.push_back(&BB);
    for (const Instruction &I : BB) {
      const DILocation *At = getOutermostLocation(I.getDebugLoc());
      Model.Locations.push_back(
          At && At->getLine() && !I.isLifetimeStartOrEnd() ? At : nullptr);
    }
    Model.Flow.addBlock(Model.Locations.size());
  }
  for (auto [Index, BB] : enumerate(Sites.Blocks)) {
    // The default of a switch comes last.
    bool IsSwitch = isa<SwitchInst>(BB->getTerminator());
    for (const BasicBlock *Next : drop_begin(successors(BB), IsSwitch))
      Model.Flow.addEdge(Index, IndexOf[Next]);
    if (IsSwitch)
      Model.Flow.addEdge(Index, IndexOf[*succ_begin(BB)]);
  }
  Model.Flow.analyze();
  Model.Writes.resize(Model.Locations.size());
  Model.Reads.resize(Model.Locations.size());
  while (Model.FirstStatement + 1 < Model.Flow.block(0).End &&
         !Model.Locations[Model.FirstStatement])
    ++Model.FirstStatement;
}

void FunctionModelBuilder::cutSlices() {
  for (const PromotableAllocas::Local &L : Allocas.all()) {
    FirstSlice.push_back(Model.Slices.size());
    if (L.IsModelled)
      for (auto [Begin, End] : zip(L.Cuts, drop_begin(L.Cuts)))
        Model.Slices.push_back({Begin, End - Begin});
    Sites.Slices.resize(Model.Slices.size(),
                        {const_cast<AllocaInst *>(L.Alloca), nullptr});
  }
  FirstSlice.push_back(Model.Slices.size());
}

/// The expression that leads from the address in \p R to its variable.
static const DIExpression &getAddressExpression(const DbgVariableRecord &R) {
  return *(R.isDbgAssign() ? R.getAddressExpression() : R.getExpression());
}

/// Adds \p Node if it is a run of slices, \p Offset bytes into \p Home.
bool FunctionModelBuilder::addPromotedVariable(const DILocalVariable &Node,
                                               const Value &Home,
                                               int64_t Offset) {
  const PromotableAllocas::Address *At =
      isa<AllocaInst>(Home) ? Allocas.addressOf(&Home) : nullptr;
  if (!At)
    return false;
  ArrayRef<unsigned> Cuts = Allocas.all()[At->Index].Cuts;
  const unsigned *First = find(Cuts, 8 * Offset);
  const unsigned *End =
      find(Cuts, (8 * Offset) + Node.getSizeInBits().value_or(0));
  if (End != Cuts.end() && First < End)
    Model.Variables.push_back(
        {&Node, FirstSlice[At->Index] + unsigned(First - Cuts.begin()),
         FirstSlice[At->Index] + unsigned(End - Cuts.begin()), *First});
  return true;
}

void FunctionModelBuilder::findVariables() {
  // A later declaration of a variable replaces an earlier one. clang declares
  // the index of an OpenMP simd loop for its precondition, and then for its
  // body.
  MapVector<const DILocalVariable *, DbgVariableRecord *> Declarations;
  SmallDenseSet<std::pair<const DILocalVariable *, const Value *>, 16> Seen;
  for (Instruction &I : instructions(F))
    for (DbgVariableRecord &R : filterDbgVars(I.getDbgRecordRange()))
      if (!R.isDbgValue() && R.getAddress() &&
          !R.getExpression()->isFragment() && !R.getDebugLoc().getInlinedAt())
        if (auto &Known = Declarations[R.getVariable()];
            Seen.insert({R.getVariable(), R.getAddress()}).second &&
            (!Known || isa<AllocaInst>(R.getAddress())))
          Known = &R;
  for (auto [Variable, R] : Declarations) {
    int64_t Offset = 0;
    if (!getAddressExpression(*R).extractIfOffset(Offset) ||
        !addPromotedVariable(*Variable, *R->getAddress(), Offset))
      Unpromoted.push_back(R);
  }
}

/// A variable that is passed or returned in memory, or that binds a member of
/// another object, is declared through a pointer that is assigned once.
void FunctionModelBuilder::addMemoryVariable(const DbgVariableRecord &R) {
  ArrayRef<uint64_t> Operations = getAddressExpression(R).getElements();
  Term Address = nullptr;
  if (const auto *At = Allocas.addressOf(R.getAddress())) {
    unsigned Slice = FirstSlice[At->Index];
    auto Writes = make_filter_range(
        Model.Slices[Slice].Values.assignments(),
        [&](const Assignment &A) { return !Model.isUndefined(A.Value); });
    if (Operations.empty() ||
        Operations.consume_front() != dwarf::DW_OP_deref ||
        !hasSingleElement(Writes))
      return;
    Address = Model.definitionOf(Writes.begin()->Value);
  } else {
    Address = termOf(R.getAddress());
  }
  int64_t Offset = 0;
  if (!Address ||
      !DIExpression::get(F.getContext(), Operations)->extractIfOffset(Offset))
    return;
  Model.MemoryVariables.push_back(
      {R.getVariable(), Terms.add(Address, Offset)});
  // An argument of class type may be passed by the address of a temporary.
  if (R.getVariable()->isParameter() && Address->is(Op::Anchor) &&
      Model.getSymbol(Address).What == SourceSymbol::Argument &&
      none_of(Model.Objects,
              [&](const StackObject &O) { return O.Address == Address; }))
    Model.Objects.push_back(
        {Address, R.getVariable()->getSizeInBits().value_or(0) / 8});
}

FunctionModelBuilder::Write
FunctionModelBuilder::writeOf(const Instruction &I) const {
  auto To = [&](const Value *Pointer, auto Bytes) -> Write {
    const PromotableAllocas::Address *At = Allocas.addressOf(Pointer);
    return {At, At ? static_cast<unsigned>(8 * Bytes()) : 0};
  };
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return To(Store->getPointerOperand(), [&] {
      return Layout.getTypeStoreSize(Store->getAccessType()).getFixedValue();
    });
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (Call && Call->getIntrinsicID() == Intrinsic::lifetime_start)
    return To(Call->getArgOperand(0), [&] {
      return cast<AllocaInst>(Call->getArgOperand(0))
          ->getAllocationSize(Layout)
          ->getFixedValue();
    });
  if (const auto *Bulk = dyn_cast_if_present<MemIntrinsic>(Call))
    return To(Bulk->getRawDest(), [&] {
      return cast<ConstantInt>(Bulk->getLength())->getZExtValue();
    });
  return {};
}

iota_range<unsigned> FunctionModelBuilder::slicesOf(Write W) const {
  unsigned First = FirstSlice[W.At->Index];
  unsigned Limit = FirstSlice[W.At->Index + 1];
  while (First < Limit &&
         Model.Slices[First].Offset + Model.Slices[First].Width <= W.At->Offset)
    ++First;
  unsigned End = First;
  while (End < Limit && Model.Slices[End].Offset < W.At->Offset + W.Width)
    ++End;
  return seq(First, End);
}

/// When setjmp returns again, a slice has whatever was assigned to it since the
/// first return.
void FunctionModelBuilder::addSecondReturns(
    MutableArrayRef<SmallVector<Assignment, 2>> Assignments) {
  for (auto [Step, I] : enumerate(instructions(F))) {
    const auto *Call = dyn_cast<CallBase>(&I);
    if (!Call || !Call->hasFnAttr(Attribute::ReturnsTwice))
      continue;
    Point After{IndexOf[I.getParent()], static_cast<unsigned>(Step + 1)};
    SmallSetVector<unsigned, 16> Later(
        from_range, Model.Flow.block(After.Block).Successors);
    for (unsigned Index = 0; Index < Later.size(); ++Index)
      Later.insert_range(Model.Flow.block(Later[Index]).Successors);
    for (auto [Slice, Own] : zip(Model.Slices, Assignments)) {
      if (none_of(Own, [&](const Assignment &A) {
            return Later.contains(A.At.Block) ||
                   (A.At.Block == After.Block && A.At.Next > After.Next);
          }))
        continue;
      Own.insert(
          partition_point(
              Own, [&](const Assignment &A) { return A.At.Next < After.Next; }),
          {After, Terms.constant(32, Model.Definitions.size())});
      Model.Definitions.push_back(
          addAnchor({SourceSymbol::Result, After}, Slice.Width));
    }
  }
}

void FunctionModelBuilder::buildCells() {
  std::vector<SmallVector<Assignment, 2>> Assignments(Model.Slices.size());
  for (auto [Slice, Own] : zip(Model.Slices, Assignments))
    if (Sites.Blocks.size() > 1)
      Own.push_back({{0, 0}, undefined(Slice.Width)});
  unsigned Step = 0;
  for (auto [Block, BB] : enumerate(Sites.Blocks)) {
    for (const Instruction &I : *BB) {
      Write W = writeOf(I);
      Point After{static_cast<unsigned>(Block), ++Step};
      if (!W.At)
        continue;
      FirstDefinition[Step - 1] = Model.Definitions.size();
      for (unsigned Slice : slicesOf(W)) {
        if (I.isLifetimeStartOrEnd()) {
          Assignments[Slice].push_back(
              {After, undefined(Model.Slices[Slice].Width)});
          continue;
        }
        if (isa<StoreInst>(I) && W.Width == Model.Slices[Slice].Width)
          Sites.Slices[Slice].second = I.getAccessType();
        Assignments[Slice].push_back(
            {After, Terms.constant(32, Model.Definitions.size())});
        Model.Definitions.push_back(nullptr);
      }
    }
  }
  if (F.callsFunctionThatReturnsTwice())
    addSecondReturns(Assignments);
  for (auto [Index, Slice] : enumerate(Model.Slices))
    Slice.Values = SSAVariable(Model.Flow, std::move(Assignments[Index]),
                               Namer(*this, Index));
}

Term FunctionModelBuilder::termOf(const Value *V) {
  if (auto It = Lifted.find(V); It != Lifted.end())
    return It->second;
  unsigned Width = getTermWidth(V->getType(), Layout);
  auto *Site = const_cast<Value *>(V);
  Term T = nullptr;
  if (!Width)
    return nullptr;
  if (const auto *A = dyn_cast<Argument>(V)) {
    T = addAnchor({SourceSymbol::Argument, {0, 0}, A->getArgNo()}, Width, Site);
    if (A->hasByValAttr() || A->hasStructRetAttr())
      addObject(T, *A);
  } else if (isa<AllocaInst>(V)) {
    T = addAnchor({SourceSymbol::Result, {0, 0}}, Width, Site);
    addObject(T, *V);
  } else if (isa<GlobalValue>(V)) {
    T = addAnchor({SourceSymbol::Global,
                   {0, 0},
                   static_cast<unsigned>(Model.Globals.size())},
                  Width);
    Model.Globals.emplace_back(Site);
  } else if (isa<Constant>(V)) {
    T = lift(Terms, *V, Layout, [&](const Value *Op) { return termOf(Op); });
    if (isa<ConstantData>(V))
      return T;
  }
  return Lifted[V] = T;
}

/// The bits that lie \p Offset bits after \p From now.
Term FunctionModelBuilder::read(const PromotableAllocas::Address &From,
                                unsigned Offset, unsigned Width) {
  PromotableAllocas::Address At{From.Index, From.Offset + Offset};
  Term Result = nullptr;
  unsigned Done = 0;
  for (unsigned Index : slicesOf({&At, Width})) {
    const SourceSlice &Slice = Model.Slices[Index];
    unsigned Skip = At.Offset + Done - Slice.Offset;
    unsigned Bits = std::min(Slice.Width - Skip, Width - Done);
    Term Whole = Model.valueAt(Index, Now);
    Term Part = Model.isUndefined(Whole) ? undefined(Bits)
                                         : Terms.extract(Whole, Skip, Bits);
    Result = Done ? Terms.concat(Part, Result) : Part;
    Done += Bits;
  }
  return Done == Width ? Result : nullptr;
}

/// The bits that \p I writes from \p Offset bits after its address.
Term FunctionModelBuilder::valueWritten(Instruction &I, unsigned Offset,
                                        unsigned Width) {
  if (const auto *Store = dyn_cast<StoreInst>(&I)) {
    Term Value = termOf(Store->getValueOperand());
    return Terms.extract(
        Terms.zext(Value, Value ? alignTo(Value->width(), 8) : 0), Offset,
        Width);
  }
  if (const auto *Fill = dyn_cast<MemSetInst>(&I))
    return Terms.constant(APInt::getSplat(
        Width, cast<ConstantInt>(Fill->getValue())->getValue()));
  const Value *From = cast<MemTransferInst>(I).getRawSource();
  if (const PromotableAllocas::Address *At = Allocas.addressOf(From))
    return read(*At, Offset, Width);
  // The folder reads at most 32 bytes at a time.
  Term Result = nullptr;
  for (unsigned Done = 0; Done < Width; Done += 64) {
    const Constant *Bits = readConstant(
        From, (Offset + Done) / 8,
        Type::getIntNTy(F.getContext(), std::min(64U, Width - Done)), Layout);
    Term Part = Bits ? termOf(Bits) : nullptr;
    if (!Part)
      return nullptr;
    Result = Done ? Terms.concat(Part, Result) : Part;
  }
  return Result;
}

Term FunctionModelBuilder::liftLoad(LoadInst &Load, unsigned Width) {
  const Value *Pointer = Load.getPointerOperand();
  const PromotableAllocas::Address *At = Allocas.addressOf(Pointer);
  if (At && At->Offset != None) {
    Term Value = read(*At, 0, Width);
    if (Model.Flow.blocks().size() > 1)
      Sites.Reads.emplace_back(&Load, Now.Block, Value);
    return Value;
  }
  Model.Reads.set(Now.Next);
  if (Load.isSimple())
    if (const Constant *Known =
            readConstant(Pointer, 0, Load.getType(), Layout))
      return termOf(Known);
  return addAnchor({SourceSymbol::Load, Now, 0,
                    Load.isSimple() && !At ? termOf(Pointer) : nullptr},
                   Width, &Load);
}

Term FunctionModelBuilder::liftMember(ExtractValueInst &Member,
                                      unsigned Width) {
  Type *Ty = Member.getAggregateOperand()->getType();
  uint64_t Offset = 0;
  for (unsigned Index : Member.indices()) {
    Type *Element = ExtractValueInst::getIndexedType(Ty, Index);
    Offset += isa<StructType>(Ty)
                  ? Layout.getStructLayout(cast<StructType>(Ty))
                        ->getElementOffsetInBits(Index)
                  : Index * Layout.getTypeAllocSizeInBits(Element);
    Ty = Element;
  }
  SourceSymbol Symbol{SourceSymbol::Result, Now};
  Symbol.Definition =
      Terms.extract(termOf(Member.getAggregateOperand()), Offset, Width);
  return addAnchor(Symbol, Width, &Member);
}

void FunctionModelBuilder::liftCall(CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  SourceCall Result{Now.Next, Callee ? Callee->getSubprogram() : nullptr};
  Result.IsDefinedHere =
      Result.Callee && !Callee->isDeclaration() && !Callee->isInterposable();
  if (IsPreLink && Callee && !Callee->hasLocalLinkage() &&
      !Callee->isIntrinsic())
    Result.Symbol = MDString::get(F.getContext(), Callee->getName());
  Result.MayThrow = Call.mayThrow() || isa<InvokeInst>(Call);
  Result.ReturnsTwice = Call.hasFnAttr(Attribute::ReturnsTwice);
  if (const auto *Intrinsic = dyn_cast<IntrinsicInst>(&Call))
    Result.MayAccessMemory =
        !isa<MemIntrinsic>(Call) && !Intrinsic->isAssumeLikeIntrinsic() &&
        !Call.onlyAccessesInaccessibleMemory() &&
        !is_contained({Intrinsic::stacksave, Intrinsic::stackrestore,
                       Intrinsic::prefetch},
                      Intrinsic->getIntrinsicID());
  if (Result.MayAccessMemory)
    for (const Value *Argument : Call.args())
      Result.Arguments.push_back(termOf(Argument));
  Model.Calls.push_back(std::move(Result));
}

Term FunctionModelBuilder::liftInstruction(Instruction &I) {
  unsigned Width = getTermWidth(I.getType(), Layout);
  if (auto *Load = dyn_cast<LoadInst>(&I); Load && Width)
    return liftLoad(*Load, Width);
  if (const auto *Phi = dyn_cast<PHINode>(&I); Phi && Width) {
    Phis.emplace_back(Phi, Model.Slices.size());
    Model.Slices.push_back({0, Width});
    return addAnchor({SourceSymbol::Join,
                      {Now.Block, Model.Flow.block(Now.Block).Begin},
                      Phis.back().second},
                     Width, &I);
  }
  Term Pure = lift(Terms, I, Layout, [&](const Value *V) { return termOf(V); });
  if (Pure && Pure->size() <= MaxTermSize) {
    if (const auto *Sum = dyn_cast<OverflowingBinaryOperator>(&I);
        Sum && Sum->hasNoSignedWrap() &&
        Model.Flow.block(Now.Block).Loop != None)
      Model.NeverWrap.insert(Pure);
    return Pure;
  }
  auto *Call = dyn_cast<CallBase>(&I);
  if (Call && !Call->isLifetimeStartOrEnd())
    liftCall(*Call);
  if (auto *Member = dyn_cast<ExtractValueInst>(&I); Member && Width)
    return liftMember(*Member, Width);
  if (auto *Alloca = dyn_cast<AllocaInst>(&I)) {
    Term Address = addAnchor({SourceSymbol::Result, Now}, Width, &I);
    addObject(Address, *Alloca);
    return Address;
  }
  if (!Call && !isa<StoreInst, ReturnInst, CmpInst>(I))
    addEscapes(I);
  if (!Width)
    return nullptr;
  return addAnchor(
      {Call ? SourceSymbol::CallResult : SourceSymbol::Result, Now}, Width, &I);
}

void FunctionModelBuilder::liftBranch(const Instruction &Branch) {
  if (const auto *Return = dyn_cast<ReturnInst>(&Branch)) {
    const Value *Result = Return->getReturnValue();
    Model.Returned = Result && !NumReturns++ ? termOf(Result) : nullptr;
    Model.ReturnStep = Now.Next;
    Model.ReturnBlocks.push_back(Now.Block);
  } else if (isa<ResumeInst>(Branch)) {
    Model.ResumeBlocks.push_back(Now.Block);
  } else if (const auto *Fork = dyn_cast<BranchInst>(&Branch)) {
    if (Fork->isConditional())
      Model.Branches[Now.Block] = {termOf(Fork->getCondition()),
                                   {Terms.constant(1, 1)}};
  } else if (const auto *Switch = dyn_cast<SwitchInst>(&Branch);
             Switch && Switch->getNumCases() <= MaxCases) {
    SourceBranch &Choice = Model.Branches[Now.Block];
    Choice.Condition = termOf(Switch->getCondition());
    for (const auto &Case : Switch->cases())
      Choice.Cases.push_back(termOf(Case.getCaseValue()));
  }
}

void FunctionModelBuilder::liftBlock(unsigned Block) {
  Now = {Block, Model.Flow.block(Block).Begin};
  for (Instruction &I : *Sites.Blocks[Block]) {
    if (Write W = writeOf(I); W.At && !I.isLifetimeStartOrEnd()) {
      unsigned Number = FirstDefinition[Now.Next];
      for (unsigned Index : slicesOf(W))
        Model.Definitions[Number++] =
            valueWritten(I, Model.Slices[Index].Offset - W.At->Offset,
                         Model.Slices[Index].Width);
    } else if (!isa<AllocaInst>(I) || Block) {
      // What the address of a modelled local is, is never asked.
      if (!Allocas.addressOf(&I))
        if (Term T = liftInstruction(I))
          Lifted[&I] = T;
      if (I.mayWriteToMemory() && !I.isLifetimeStartOrEnd())
        Model.Writes.set(Now.Next);
      addAccess(I);
    }
    if (I.isTerminator())
      liftBranch(I);
    ++Now.Next;
  }
}

SourceSites FunctionModelBuilder::run() {
  numberSteps();
  cutSlices();
  findVariables();
  buildCells();
  Model.Branches.resize(Sites.Blocks.size());
  for (unsigned Block : Model.Flow.reversePostorder())
    liftBlock(Block);
  for (auto [Phi, Slice] : Phis)
    for (auto [From, Value] : zip(Phi->blocks(), Phi->incoming_values()))
      Model.Slices[Slice].Incoming.emplace_back(IndexOf[From], termOf(Value));
  for (const DbgVariableRecord *R : Unpromoted)
    addMemoryVariable(*R);
  std::ranges::stable_sort(Model.Accesses, {}, &MemoryAccess::Step);
  sort(Model.Calls, [](const SourceCall &A, const SourceCall &B) {
    return A.Step < B.Step;
  });
  return std::move(Sites);
}

SourceSites buildFunctionModel(Function &F, FunctionModel &Model,
                               bool IsPreLink) {
  return FunctionModelBuilder(F, Model, IsPreLink).run();
}

} // namespace salvor
