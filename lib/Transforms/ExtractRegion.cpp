//===- ExtractRegion.cpp - Blocks into a function of their own ------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A region first gets one block of its own in front, and one on the way to each
// exit, so that every phi on its border has one entry from the other side. The
// block in front then makes the call, and those behind return.
//
//===----------------------------------------------------------------------===//

#include "salvor/Transforms/ExtractRegion.h"
#include "salvor/Update/Extraction.h"
#include "salvor/Update/Locations.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace salvor {
namespace {

/// The extraction of one region that whyNotExtractable() has accepted.
class Extractor {
public:
  /// Gives \p Region its borders, without changing what the function does.
  explicit Extractor(ArrayRef<BasicBlock *> Region);

  ArrayRef<BasicBlock *> blocks() const { return Blocks.getArrayRef(); }
  BasicBlock &front() const { return *Front; }

  Function &extract(const Twine &Name, const VariableValues &Before);

private:
  void separateEntry();
  void separateExits();
  void dropLifetimes();
  void createCallee(const Twine &Name);
  void createCall();
  void createReturns();
  void moveBlocks();
  void passOutputs();
  void setLocations();

  Function &Caller;
  Function *Callee = nullptr;
  SmallSetVector<BasicBlock *, 8> Blocks;
  /// The block outside through which the region is entered.
  BasicBlock *Front = nullptr;
  /// The blocks inside through which it is left.
  SmallVector<BasicBlock *, 2> Ends;
  SmallVector<Value *, 8> Inputs;
  SmallVector<Instruction *, 4> Outputs;
  ExtractedCode Code;
};

} // namespace

Extractor::Extractor(ArrayRef<BasicBlock *> Region)
    : Caller(*Region.front()->getParent()), Blocks(from_range, Region) {
  separateEntry();
  separateExits();
}

void Extractor::separateEntry() {
  BasicBlock *Entry = Blocks.front();
  if (Entry->isEntryBlock()) {
    Front = BasicBlock::Create(Caller.getContext(), "call", &Caller, Entry);
    BranchInst::Create(Entry, Front);
    return;
  }
  SmallSetVector<BasicBlock *, 4> Outside;
  for (BasicBlock *From : predecessors(Entry))
    if (!Blocks.contains(From))
      Outside.insert(From);
  Front = SplitBlockPredecessors(Entry, Outside.getArrayRef(), ".call");
  if (Entry->getSinglePredecessor())
    FoldSingleEntryPHINodes(Entry);
}

void Extractor::separateExits() {
  MapVector<BasicBlock *, SmallSetVector<BasicBlock *, 2>> Exits;
  for (BasicBlock *Block : Blocks) {
    if (auto *Return = dyn_cast<ReturnInst>(Block->getTerminator()))
      Block->splitBasicBlock(Return->getIterator(), "return");
    for (BasicBlock *Next : successors(Block))
      if (!Blocks.contains(Next))
        Exits[Next].insert(Block);
  }
  for (auto &[Exit, Sources] : Exits) {
    BasicBlock *End =
        SplitBlockPredecessors(Exit, Sources.getArrayRef(), ".exit");
    SmallVector<const Instruction *, 2> Jumps;
    for (BasicBlock *Source : Sources)
      Jumps.push_back(Source->getTerminator());
    setMergedLocation(*End->getTerminator(), Jumps);
    Ends.push_back(End);
    Blocks.insert(End);
  }
}

/// A lifetime marker must name an alloca of its own function. Without an end an
/// object only lives longer, but without a start it needs to lose them all.
void Extractor::dropLifetimes() {
  SmallSetVector<Instruction *, 8> Markers;
  SmallPtrSet<Value *, 4> Started;
  for (BasicBlock *Block : Blocks)
    for (Instruction &I : *Block) {
      auto *Marker = dyn_cast<LifetimeIntrinsic>(&I);
      if (!Marker || !isa<AllocaInst>(Marker->getArgOperand(0)))
        continue;
      Markers.insert(Marker);
      Value *Object = Marker->getArgOperand(0);
      if (Marker->getIntrinsicID() == Intrinsic::lifetime_start &&
          Started.insert(Object).second)
        for (User *Other : Object->users())
          if (isa<LifetimeIntrinsic>(Other))
            Markers.insert(cast<Instruction>(Other));
    }
  for (Instruction *Marker : Markers)
    Marker->eraseFromParent();
}

/// Whether an attribute of a function also holds for a part of its code.
static bool isInherited(Attribute A) {
  if (A.isStringAttribute())
    return !is_contained({"thunk", "alloc-family", "alloc-variant-zeroed",
                          "interrupt", "signal", "cmse_nonsecure_entry",
                          "aarch64_new_za", "aarch64_new_zt0"},
                         A.getKindAsString());
  using enum Attribute::AttrKind;
  return !is_contained({AllocKind, AllocSize, Builtin, Convergent,
                        CoroDestroyOnlyWhenComplete, CoroElideSafe, JumpTable,
                        Memory, Naked, NoBuiltin, NoCreateUndefOrPoison,
                        NoDivergenceSource, NoMerge, NoReturn, NoSync,
                        ReturnsTwice, Speculatable, StackAlignment, WillReturn},
                       A.getKindAsEnum());
}

void Extractor::createCallee(const Twine &Name) {
  LLVMContext &Context = Caller.getContext();
  SmallVector<Type *, 8> Parameters;
  for (Value *Input : Inputs)
    Parameters.push_back(Input->getType());
  Parameters.append(Outputs.size(),
                    Caller.getDataLayout().getAllocaPtrType(Context));
  Type *Result =
      Ends.size() > 1 ? Type::getInt32Ty(Context) : Type::getVoidTy(Context);
  Callee = Function::Create(FunctionType::get(Result, Parameters, false),
                            GlobalValue::InternalLinkage,
                            Caller.getAddressSpace(), Name, Caller.getParent());

  AttrBuilder Attributes(Context);
  for (Attribute A : Caller.getAttributes().getFnAttrs())
    if (isInherited(A))
      Attributes.addAttribute(A);
  auto Resumes = [](BasicBlock *B) { return isa<ResumeInst>(B->back()); };
  if (Ends.empty() && none_of(Blocks, Resumes))
    Attributes.addAttribute(Attribute::NoReturn);
  Callee->addFnAttrs(Attributes);
  if (Caller.hasPersonalityFn())
    Callee->setPersonalityFn(Caller.getPersonalityFn());
  if (Caller.hasGC())
    Callee->setGC(Caller.getGC());
  Callee->setSection(Caller.getSection());
}

void Extractor::createCall() {
  SmallVector<Value *, 8> Arguments(Inputs);
  IRBuilder<> Builder(Caller.getContext());
  Builder.SetInsertPoint(Caller.getEntryBlock().begin());
  Builder.SetCurrentDebugLocation({});
  for (Instruction *Output : Outputs)
    Arguments.push_back(Builder.CreateAlloca(Output->getType(), nullptr,
                                             Output->getName() + ".slot"));
  Front->getTerminator()->eraseFromParent();
  Builder.SetInsertPoint(Front);
  Code.Call = Builder.CreateCall(Callee, Arguments);
  if (Caller.hasFnAttribute(Attribute::StrictFP))
    Code.Call->addFnAttr(Attribute::StrictFP);
  for (auto [Output, Slot] : zip(Outputs, drop_begin(Arguments, Inputs.size())))
    Code.Outputs[Output] =
        Builder.CreateLoad(Output->getType(), Slot, Output->getName() + ".out");
}

/// Makes each end return its number, and the caller go on from there.
void Extractor::createReturns() {
  IRBuilder<> Builder(Front);
  if (Ends.empty())
    Builder.CreateUnreachable();
  SwitchInst *Dispatch = nullptr;
  for (auto [Number, End] : enumerate(Ends)) {
    BasicBlock *Exit = End->getSingleSuccessor();
    BasicBlock *Next = Front;
    ConstantInt *Result = nullptr;
    if (Ends.size() > 1) {
      Result = Builder.getInt32(Number);
      Next = BasicBlock::Create(Caller.getContext(), Exit->getName() + ".from",
                                &Caller, Exit);
      if (Dispatch)
        Dispatch->addCase(Result, Next);
      else
        Dispatch = Builder.CreateSwitch(Code.Call, Next);
    }
    BranchInst::Create(Exit, Next);
    Exit->replacePhiUsesWith(End, Next);
    ReplaceInstWithInst(End->getTerminator(),
                        ReturnInst::Create(Caller.getContext(), Result));
    Code.Exits.emplace_back(End, Next);
  }
}

void Extractor::moveBlocks() {
  auto *Start = BasicBlock::Create(Caller.getContext(), "start", Callee);
  BranchInst::Create(Blocks.front(), Start);
  Blocks.front()->replacePhiUsesWith(Front, Start);
  for (BasicBlock *Block : Blocks)
    Callee->splice(Callee->end(), &Caller, Block->getIterator());
  // An input can have many uses outside, so go by the code inside.
  SmallDenseMap<Value *, Value *, 8> Parameters;
  for (auto [Input, Parameter] : zip(Inputs, Callee->args())) {
    Parameter.setName(Input->getName());
    Parameters[Input] = &Parameter;
  }
  for (Instruction &I : instructions(Callee))
    for (Use &Operand : I.operands())
      if (Value *Parameter = Parameters.lookup(Operand))
        Operand = Parameter;
}

void Extractor::passOutputs() {
  for (auto [Output, Slot] :
       zip(Outputs, drop_begin(Callee->args(), Inputs.size()))) {
    Output->replaceUsesWithIf(Code.Outputs[Output], [&](Use &U) {
      return cast<Instruction>(U.getUser())->getFunction() != Callee;
    });
    if (auto *Invoke = dyn_cast<InvokeInst>(Output);
        Invoke && !Invoke->getNormalDest()->getSinglePredecessor())
      SplitCriticalEdge(Invoke, 0);
    Slot.setName(Output->getName() + ".slot");
    auto *Store =
        new StoreInst(Output, &Slot, *Output->getInsertionPointAfterDef());
    setNewLocation(*Store);
  }
}

/// The call stands at the first line of the code that it runs.
void Extractor::setLocations() {
  Instruction &Start = Callee->getEntryBlock().back();
  for (Instruction &I : instructions(Callee))
    if (I.getDebugLoc() && I.getDebugLoc().getLine() && !isa<PHINode>(I)) {
      Start.setDebugLoc(I.getDebugLoc()->getWithoutAtom());
      break;
    }
  Code.Call->setDebugLoc(Start.getDebugLoc());
  if (!Start.getDebugLoc())
    setNewLocation(*Code.Call);
  for (auto [Inside, Outside] : Code.Exits)
    Outside->back().setDebugLoc(Inside->back().getDebugLoc());
}

Function &Extractor::extract(const Twine &Name, const VariableValues &Before) {
  dropLifetimes();
  RegionBorder Border = borderOf(blocks());
  Inputs = Border.Inputs.takeVector();
  Outputs = std::move(Border.Outputs);
  createCallee(Name);
  createCall();
  createReturns();
  moveBlocks();
  setLocations();
  passOutputs();
  updateExtracted(Code, Before);
  return *Callee;
}

static const char *whyNotAll(ArrayRef<CodeRegion> Regions) {
  SmallPtrSet<const BasicBlock *, 16> Seen;
  for (const CodeRegion &Region : Regions) {
    if (const char *Reason = whyNotExtractable(Region))
      return Reason;
    if (Region.front()->getParent() != Regions.front().front()->getParent())
      return "the regions belong to several functions";
    for (const BasicBlock *Block : Region)
      if (!Seen.insert(Block).second)
        return "a block is listed twice";
  }
  return nullptr;
}

Expected<SmallVector<Function *>> extractRegions(ArrayRef<CodeRegion> Regions,
                                                 StringRef Suffix) {
  if (const char *Reason = whyNotAll(Regions))
    return createStringError(Twine("cannot extract the region: ") + Reason);
  SmallVector<Function *> Extracted(Regions.size());
  if (Regions.empty())
    return Extracted;

  Function &F = *Regions.front().front()->getParent();
  std::vector<Extractor> Extractors(Regions.begin(), Regions.end());
  SmallVector<BasicBlock *, 16> Blocks;
  for (const Extractor &E : Extractors)
    append_range(Blocks, E.blocks());
  VariableValues Before = prepareExtraction(Blocks);

  auto Order = to_vector(seq(Regions.size()));
  sort(Order, [&](size_t A, size_t B) {
    return Before.position(Extractors[A].front()) >
           Before.position(Extractors[B].front());
  });
  for (size_t Number : Order)
    Extracted[Number] = &Extractors[Number].extract(
        F.getName() + "." + Suffix + "." + Twine(Number + 1), Before);
  return Extracted;
}

Expected<Function *> extractRegion(ArrayRef<BasicBlock *> Region,
                                   StringRef Suffix) {
  auto Extracted = extractRegions(CodeRegion(Region), Suffix);
  if (!Extracted)
    return Extracted.takeError();
  return Extracted->front();
}

} // namespace salvor
