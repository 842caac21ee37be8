//===- MachineValueMap.cpp ------------------------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CodeGen/ValueMapping/MachineValueMap.h"
#include "CodeGen/Analysis/MachineSymbols.h"
#include "Equivalence/TrackingRecords.h"
#include "Equivalence/Watches/Redirects.h"
#include "salvor/Dwarf/Records.h"
#include "salvor/Term/Equality.h"
#include "salvor/Term/Evaluate.h"
#include "salvor/Term/Lift.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace salvor {

/// How deep IR values are lifted at once.
constexpr unsigned MaxDepth = 64;
/// A value that lifts to a larger term is taken from its register, or is lost.
constexpr unsigned MaxLiftedSize = 400;
/// How many users of a pointer, or instructions of a block, are looked at to
/// see that an access is the only one of its kind.
constexpr unsigned MaxNeighbours = 256;
/// In place of a block, for an access in any.
constexpr const BasicBlock *Anywhere = nullptr;

MachineValueMap::MachineValueMap(MachineValueTable &Machine,
                                 const Origins &Original,
                                 LocationSolver &Finder)
    : Machine(Machine), FirstOwnTerm(Machine.terms().size()),
      Original(Original), Layout(Machine.code().function().getDataLayout()),
      Operands(Machine, Original, Finder), Survives(Original.records().size()),
      Finder(Finder), Facts(Finder.sources()) {
  const Code &Function = Machine.code();
  for (unsigned Block : Function.reversePostorder())
    if (Function.block(Block).Predecessors.size() > 1)
      JoinsOf[Function.machineBlock(Block).getBasicBlock()].push_back(Block);
  linkArguments();
  DenseMap<unsigned, unsigned> BlockOf;
  for (const MachineRecord &R : records()) {
    if (R.MI->isNonListDebugValue() && R.MI->getDebugOperand(0).isImm() &&
        isMarker(*R.MI->getDebugVariable()))
      Waymarks[R.MI->getDebugVariable()].push_back(R.At);
    const OriginalRecord *From = Original.recordOf(*R.MI);
    if (!From)
      continue;
    unsigned Index = From - Original.records().begin();
    Survives.set(Index);
    BlockOf[Index] = R.At.Block;
    if (anyLater(*From, [&](unsigned Later) {
          return BlockOf.lookup_or(Later, None) == R.At.Block;
        }))
      Overtaken.insert(R.MI);
    if (keepsOperands(R, *From))
      for (auto [V, Operand] : zip(From->Operands, R.MI->debug_operands()))
        if (const auto *Phi = dyn_cast<PHINode>(V);
            Operand.isDbgInstrRef() &&
            (!Phi || Operands.coversAllEdges(Operand, *Phi)))
          Named.try_emplace(V, &Operand);
  }
  // The register allocator puts a list in front of the other records at its
  // place, and then it may be taken for a repetition.
  for (const MachineRecord &R : records())
    if (const OriginalRecord *From = Original.recordOf(*R.MI);
        From && anyLater(*From, [&](unsigned Index) {
          const OriginalRecord &Later = Original.records()[Index];
          return !Survives[Index] && Later.Operands.size() > 1 &&
                 Later.Call == From->Call;
        }))
      Overtaken.insert(R.MI);

  if (!Function.function().useDebugInstrRef())
    useLinks();
  // This equates each with its operation, before anything is located.
  for (const Value *V : Named.keys())
    valueOf(*V);
}

/// An argument or a result that starts at bit \p Shift of \p P.
Term MachineValueMap::valueIn(
    MachineLocation P, unsigned Shift, unsigned Width,
    function_ref<Term(MachineLocation)> ContentOf) const {
  const MachineLocations &All = Machine.places();
  if (P < All.numRegisters() && All.widthOf(P) == 32 && Width == 64)
    return Machine.terms().concat(ContentOf(P + 1), ContentOf(P));
  return Machine.terms().extract(ContentOf(P), Shift, Width);
}

static bool isMutableArgumentSlot(const MachineFrameInfo &Frame,
                                  const MachineLocations &All, Term Address) {
  return any_of(seq(Frame.getObjectIndexBegin(), 0), [&](int Index) {
    return !Frame.isImmutableObjectIndex(Index) &&
           All.addressOf(Index) == Address;
  });
}

void MachineValueMap::linkArguments() {
  const Function &F = Machine.code().function().getFunction();
  const MachineLocations &All = Machine.places();
  TermContext &Terms = Machine.terms();
  const MachineFrameInfo &Frame = Machine.code().function().getFrameInfo();
  // Instruction selection may replace the copy of an argument by its slot.
  SmallDenseMap<const Value *, Term> ArgumentSlots;
  for (auto [A, Where] : zip(F.args(), Machine.target().argumentPlaces(F))) {
    Term Address = Terms.add(All.frameAddress(), Where.StackOffset);
    MachineLocation P =
        Where.Register == NoLocation ? All.slotAt(Address) : Where.Register;
    for (const User *U : A.users())
      if (const auto *Store = dyn_cast<StoreInst>(U);
          Store && Store->getValueOperand() == &A &&
          Where.Register == NoLocation && Store->getParent()->isEntryBlock() &&
          isMutableArgumentSlot(Frame, All, Address))
        ArgumentSlots.try_emplace(Store->getPointerOperand(), Address);
    if (A.hasByValAttr())
      Known[&A] = Address;
    else if (P != NoLocation)
      Known[&A] = valueIn(P, Where.Shift, widthOf(A.getType(), Layout),
                          [&](MachineLocation Part) {
                            return Machine.contentOnEntry(Part, 0);
                          });
  }
  for (int Index : seq(Frame.getObjectIndexEnd()))
    if (const AllocaInst *Object = Frame.getObjectAllocation(Index);
        Object && !Frame.isVariableSizedObjectIndex(Index))
      Known[Object] = Frame.isDeadObjectIndex(Index)
                          ? ArgumentSlots.lookup(Object)
                          : All.addressOf(Index);
}

/// Whether the operands of \p R are still those of \p From.
bool MachineValueMap::keepsOperands(const MachineRecord &R,
                                    const OriginalRecord &From) const {
  return R.MI->isDebugRef() &&
         DIExpression::isEqualExpression(R.MI->getDebugExpression(), false,
                                         From.Expression, false);
}

/// Whether \p Test holds for one of the records that follow \p From in its
/// block and replace some of its bits, up to the first that replaces them all.
bool MachineValueMap::anyLater(const OriginalRecord &From,
                               function_ref<bool(unsigned)> Test) const {
  unsigned Index = From.Next;
  for (unsigned Step = 0; Index && Step < MaxNeighbours; ++Step) {
    const OriginalRecord &Later = Original.records()[Index];
    if (From.Expression->fragmentsOverlap(Later.Expression) && Test(Index))
      return true;
    if (From.Expression->getFragmentInfo() ==
        Later.Expression->getFragmentInfo())
      break;
    Index = Later.Next;
  }
  return false;
}

/// Branch folding kills the records that it hoists out of their block, and a
/// repeated kill is removed. Neither may be given a value again.
bool MachineValueMap::standsWhereItDid(const MachineRecord &R,
                                       const OriginalRecord &From) const {
  if (anyLater(From, [&](unsigned Later) { return !Survives[Later]; }))
    return false;
  const BasicBlock *Now = R.MI->getParent()->getBasicBlock();
  if (!R.MI->isUndefDebugValue())
    return true;
  for (unsigned Step = 0; Now && Step < 4; ++Step) {
    if (Now == From.Block)
      return true;
    Now = Now->getUniqueSuccessor();
  }
  return false;
}

void MachineValueMap::indexAccesses() {
  auto Note = [&](const void *Key, const MachineInstr &MI, unsigned Index) {
    for (const BasicBlock *BB : {MI.getParent()->getBasicBlock(), Anywhere})
      if (auto [It, IsNew] = Accesses.try_emplace({Key, BB}, Index);
          It->second != Index)
        It->second = None;
  };
  Accesses[{}] = None;
  for (auto [Index, MI] : enumerate(Machine.code().instructions())) {
    if (MI->isCall())
      Note(MI->getDebugLoc().get(), *MI, Index);
    for (const MachineMemOperand *Access : MI->memoperands())
      if (Access->isLoad() && Access->getValue())
        Note(Access->getValue(), *MI, Index);
  }
}

/// The one machine instruction that the load or call \p I has become, or None.
unsigned MachineValueMap::instructionOf(const Instruction &I) {
  if (Accesses.empty())
    indexAccesses();
  const BasicBlock *BB = I.getParent();
  const Value *Pointer = getLoadStorePointerOperand(&I);
  if (!Pointer) {
    // Calls at different points have been given different locations.
    const DILocation *At = I.getDebugLoc();
    bool IsUnique =
        At && !hasNItemsOrMore(*BB, MaxNeighbours) &&
        count_if(*BB, [&](const Instruction &Other) {
          return isa<CallBase>(Other) && Other.getDebugLoc() == I.getDebugLoc();
        }) == 1;
    return IsUnique ? Accesses.lookup_or({At, BB}, None) : None;
  }
  if (Pointer->hasNUsesOrMore(MaxNeighbours))
    return None;
  bool IsAlone = true;
  for (const User *U : Pointer->users()) {
    const auto *Other = dyn_cast<Instruction>(U);
    // These are the instructions that may turn into loads.
    if (U == &I || !Other || Other->getFunction() != I.getFunction() ||
        !Other->mayReadFromMemory() ||
        (isa<CallBase>(U) && !isa<IntrinsicInst>(U) &&
         !cast<CallBase>(U)->onlyReadsMemory() &&
         !cast<CallBase>(U)->hasByValArgument()) ||
        Other->isLifetimeStartOrEnd())
      continue;
    if (Other->getParent() == BB)
      return None;
    IsAlone = false;
  }
  return Accesses.lookup_or({Pointer, IsAlone ? Anywhere : BB}, None);
}

/// The value of a load or a call that no record names.
Term MachineValueMap::valueOfAccess(const Instruction &I, unsigned Width,
                                    unsigned Depth) {
  unsigned Index = instructionOf(I);
  if (Index == None)
    return nullptr;
  const MachineInstr &MI = *Machine.code().instructions()[Index];
  const Value *Pointer = getLoadStorePointerOperand(&I);
  if (!Pointer) {
    MachineLocation P = Machine.target().resultPlace(*I.getType());
    return P == NoLocation || MI.isReturn() ||
                   cast<CallBase>(I).getCallingConv() > CallingConv::Fast
               ? nullptr
               : valueIn(P, 0, Width, [&](MachineLocation Part) {
                   return Machine.contentAfter(Part, Index);
                 });
  }
  // A pair does not say which of its accesses comes first.
  if (Machine.target().loadsPair(MI)) {
    Term Offset = Machine.terms().sub(valueOf(*Pointer, Depth + 1),
                                      Machine.addressUsedBy(Index));
    return Offset && Offset->is(Op::Constant)
               ? Machine.loadedBy(Index, Offset->value().getSExtValue(), Width)
               : nullptr;
  }
  for (const MachineMemOperand *Access : MI.memoperands())
    if (Access->isLoad() && Access->getValue() == Pointer)
      return Machine.loadedBy(Index, -Access->getOffset(), Width);
  return nullptr;
}

/// The stack pointer after the instructions that \p Alloca has become.
Term MachineValueMap::valueOfDynamicAlloca(const AllocaInst &Alloca) {
  const DILocation *At = Alloca.getDebugLoc();
  auto SharesLocation = [&](const Instruction &I) {
    const auto *Intrinsic = dyn_cast<IntrinsicInst>(&I);
    return &I != &Alloca && I.getDebugLoc().get() == At &&
           isa<AllocaInst, CallBase>(I) &&
           (!Intrinsic || Intrinsic->getIntrinsicID() != Intrinsic::stacksave);
  };
  if (!At || Alloca.isStaticAlloca() ||
      any_of(instructions(Alloca.getFunction()), SharesLocation))
    return nullptr;
  const Code &Function = Machine.code();
  Register StackPointer = Function.function()
                              .getSubtarget()
                              .getTargetLowering()
                              ->getStackPointerRegisterToSaveRestore();
  Term Address = nullptr;
  unsigned Block = None;
  for (auto [Index, MI] : enumerate(Function.instructions())) {
    if (MI->getDebugLoc().get() != At)
      continue;
    // A loop that probes the stack leaves it at another address.
    if (!is_contained({None, Function.blockOf(Index)},
                      std::exchange(Block, Function.blockOf(Index))))
      return nullptr;
    for (const MachineOperand &Result : MI->defs())
      if (Result.isReg() && Result.getReg() == StackPointer)
        Address = Machine.contentAfter(Machine.places().placeOf(Result), Index);
  }
  return Address;
}

/// \p Held without the high bits that \p Meant never has. A reference may lead
/// past the move that clears them.
static Term withinBitsOf(TermContext &Terms, Term Held, Term Meant) {
  if (Meant->width() > 64)
    return Held;
  unsigned Bits = std::max<unsigned>(
      PowerOf2Ceil(llvm::bit_width(Meant->possibleBits())), 8);
  return Bits < Meant->width()
             ? Terms.zext(Terms.trunc(Held, Bits), Meant->width())
             : Held;
}

/// Whether \p Held can have the bits that \p Meant has when its inputs are
/// zero. That can be told even if their inputs cannot be matched.
static bool hasRoomFor(Term Held, Term Meant) {
  if (Meant->width() > 64 ||
      Held->possibleBits() == maskTrailingOnes<uint64_t>(Held->width()))
    return true;
  std::optional<APInt> Sample =
      evaluate(Meant, [](Term Input) -> std::optional<APInt> {
        return APInt(Input->width(), 0);
      });
  return !Sample || !(Sample->getZExtValue() & ~Held->possibleBits());
}

/// Whether every user of \p V ignores some of its bits.
static bool isUsedInPart(const Value &V) {
  return all_of(V.users(), [](const User *U) {
    const auto *I = dyn_cast<Instruction>(U);
    return I && (isa<TruncInst>(I) ||
                 ((I->isShift() || I->getOpcode() == Instruction::And) &&
                  isa<Constant>(I->getOperand(1))));
  });
}

/// Whether the machine's \p Held is to be taken for \p V, which means \p Meant.
static bool isFaithful(TermContext &Terms, const Value &V, Term Held,
                       Term Meant) {
  // Floats may differ in the bits of a NaN.
  auto AsNumber = [&](Term T) {
    return Terms.select(Terms.binary(Op::FEq, T, T), T,
                        Terms.constant(T->width(), 0));
  };
  if (V.getType()->isFloatTy() || V.getType()->isDoubleTy())
    return !canDiffer(AsNumber(Held), AsNumber(Meant));
  if (Held->size() > 2 && !V.use_empty() && isUsedInPart(V))
    return proveEqual(Held, Meant);
  return !canDiffer(Held, Meant) && hasRoomFor(Held, Meant);
}

/// Whether \p Held is what is left of a load of which few bits are used.
static bool isNarrowed(Term Held) {
  return Held->is(Op::SExt) ||
         (Held->width() <= 64 &&
          Held->possibleBits() != maskTrailingOnes<uint64_t>(Held->width()));
}

Term MachineValueMap::valueOf(const Value &V, unsigned Depth) {
  if (auto It = Known.find(&V); It != Known.end())
    return It->second;
  unsigned Width = widthOf(V.getType(), Layout);
  if (!Width || Depth > MaxDepth)
    return nullptr;
  Known[&V] = nullptr;
  if (const auto *Load = dyn_cast<LoadInst>(&V);
      Load && Load->hasMetadata(KeptMark))
    return Known[&V] = valueOfStoredPhi(*Load, Width);
  Term Linked = nullptr;
  if (const MachineOperand *Operand = Named.lookup(&V))
    Linked = Operands.valueOf(*Operand, std::nullopt, Width);
  if (Linked && isa<LoadInst>(V) && isNarrowed(Linked))
    Linked = nullptr;
  if (const auto *Phi = dyn_cast<PHINode>(&V); Phi && !Linked)
    Linked = valueOfPhi(*Phi, Width, Depth);
  if (const auto *Alloca = dyn_cast<AllocaInst>(&V); Alloca && !Linked)
    Linked = valueOfDynamicAlloca(*Alloca);
  if (!Linked &&
      (isa<LoadInst>(V) ? Width % 8 == 0
                        : isa<CallBase>(V) && !isa<IntrinsicInst>(V)))
    Linked = valueOfAccess(cast<Instruction>(V), Width, Depth);
  Term Lifted = lift(Machine.terms(), V, Layout, [&](const Value *Operand) {
    return valueOf(*Operand, Depth + 1);
  });
  if (Lifted && Lifted->size() > MaxLiftedSize)
    Lifted = nullptr;
  // Instruction selection, too, rewrites a value to suit its users.
  if (Lifted && Linked && Lifted != Linked &&
      isFaithful(Machine.terms(), V, Linked, Lifted)) {
    Term Held = withinBitsOf(Machine.terms(), Linked, Lifted);
    Facts.equate(Lifted, Held);
    Meanings.try_emplace(Held, Lifted);
  }
  if (!Linked)
    Linked = linkHalves(V, Lifted);
  // A value with no place of its own may still be part of one that has one.
  if (!Lifted && !Linked && isa<Instruction, Argument>(V))
    Linked =
        makeAnchor(Machine.terms(), Origin::Unplaced, Width, NumUnplaced++);
  return Known[&V] = Lifted ? Lifted : Linked;
}

/// CodeGenPrepare masks a load of which few bits are used, and lets the mask
/// take over its records. The mask has the location of what comes next. It may
/// since have been widened.
bool MachineValueMap::isAddedMask(const Value &V) {
  using namespace PatternMatch;
  const auto *Mask = dyn_cast<Instruction>(&V);
  const APInt *Bits = nullptr;
  return Mask && Mask->getPrevNode() &&
         match(Mask->getPrevNode(),
               m_ZExtOrSExtOrSelf(m_OneUse(m_Load(m_Value())))) &&
         match(Mask, m_And(m_OneUse(m_Specific(Mask->getPrevNode())),
                           m_LowBitMask(Bits))) &&
         Bits->getActiveBits() % 8 == 0 &&
         Mask->getDebugLoc() == Mask->getNextNode()->getDebugLoc();
}

Term MachineValueMap::valueOfNamed(const Value &V) {
  return isAddedMask(V) ? nullptr : valueOf(V);
}

Term MachineValueMap::countOf(const BasicBlock &Header) const {
  auto It = JoinsOf.find(&Header);
  return It == JoinsOf.end() ? nullptr : Facts.countOf(It->second[0]);
}

const Argument *MachineValueMap::argumentAt(Term T) const {
  for (const Argument &A : Machine.code().function().getFunction().args())
    if (Known.lookup(&A) == T)
      return &A;
  return nullptr;
}

Term MachineValueMap::readOriginal(const MachineRecord &R,
                                   const OriginalRecord &From, unsigned Width) {
  bool IsKept = keepsOperands(R, From);
  SmallVector<Term, 2> Values;
  for (auto [Index, V] : enumerate(From.Operands)) {
    unsigned Bits = widthOf(V->getType(), Layout);
    Term Value = valueOf(*V);
    // The record knows which copy of a duplicated instruction it means.
    if (IsKept && Bits && !isa<Constant>(V) &&
        (!Value || has(Value, Origin::Copied)))
      Value = Operands.valueOf(R.MI->getDebugOperand(Index), R.At, Bits);
    Values.push_back(Value);
  }

  // A value that needs several registers has a machine record for each.
  auto Whole = From.Expression->getFragmentInfo();
  auto Part = R.MI->getDebugExpression()->getFragmentInfo();
  Term Value = readExpression(Machine.terms(), *From.Expression, Values, Width,
                              false, Machine.places().addressWidth());
  if (Whole == Part)
    return Value;
  if (!Part || isInPlace(Value))
    return nullptr;
  return Machine.terms().extract(
      Value, Part->OffsetInBits - (Whole ? Whole->OffsetInBits : 0), Width);
}

Term MachineValueMap::readAsItIs(const MachineRecord &R, unsigned Width) {
  const DIExpression &Expression = *R.MI->getDebugExpression();
  bool IsPlain = !Expression.isComplex() && !R.MI->isIndirectDebugValue();
  SmallVector<Term, 2> Values;
  for (const MachineOperand &Operand : R.MI->debug_operands()) {
    Term Exact = IsPlain && !Operand.isFPImm()
                     ? Operands.valueOf(Operand, R.At, Width)
                     : nullptr;
    Values.push_back(Exact ? Exact : Operands.valueOf(Operand, R.At, 0));
  }
  return readExpression(Machine.terms(), Expression, Values, Width,
                        R.MI->isIndirectDebugValue(),
                        Machine.places().addressWidth());
}

/// The call at \p Location near \p At in its block, or None.
unsigned MachineValueMap::callNear(Point At, const DILocation *Location) const {
  const Code &Function = Machine.code();
  const auto &Block = Function.block(At.Block);
  unsigned Begin = At.Next - std::min(At.Next - Block.Begin, MaxNeighbours);
  for (unsigned Index = Begin;
       Location && Index < std::min(Block.End, At.Next + MaxNeighbours);
       ++Index)
    if (const MachineInstr &MI = *Function.instructions()[Index];
        MI.isCall() && MI.getDebugLoc().get() == Location)
      return Index;
  return None;
}

Point MachineValueMap::pointOf(const MachineRecord &R) const {
  const OriginalRecord *From = Original.recordOf(*R.MI);
  if (!From)
    return R.At;
  unsigned Before = callNear(R.At, From->Call);
  unsigned After =
      From->NextCall == From->Call ? None : callNear(R.At, From->NextCall);
  return {R.At.Block, std::min(After, std::max(R.At.Next, Before + 1))};
}

std::optional<Point>
MachineValueMap::earliestPointOf(const MachineRecord &R) const {
  const OriginalRecord *From = Original.recordOf(*R.MI);
  if (!From || !R.MI->isUndefDebugValue() ||
      R.MI->getParent()->getBasicBlock() != From->Block ||
      none_of(From->Operands, [&](const Value *V) {
        const auto *I = dyn_cast<Instruction>(V);
        return !isa<ConstantData>(V) && (!I || I->getParent() != From->Block);
      }))
    return std::nullopt;
  return Point{R.At.Block, std::max(Machine.code().block(R.At.Block).Begin,
                                    callNear(R.At, From->Call) + 1)};
}

Term MachineValueMap::valueOf(const MachineRecord &R, unsigned Width) {
  if (!R.MI->getMF()->useDebugInstrRef())
    return readPlaced(R, Width);
  if (isRedirected(*R.MI->getDebugLoc()) || Overtaken.contains(R.MI))
    return nullptr;
  const OriginalRecord *From = Original.recordOf(*R.MI);
  if (From &&
      any_of(From->Operands, [](const Value *V) { return isAddedMask(*V); }))
    return nullptr;
  if (From && (keepsOperands(R, *From) || standsWhereItDid(R, *From)))
    if (Term Value = readOriginal(R, *From, Width))
      return isPlaced(Value) || R.MI->isUndefDebugValue() ||
                     keepsOperands(R, *From)
                 ? Value
                 : readAsItIs(R, Width);
  // A machine record does not say at what width it computes.
  if (From && From->Expression->isImplicit() &&
      From->Expression->getNumElements() > 1 && keepsOperands(R, *From))
    return nullptr;
  return readAsItIs(R, Width);
}

} // namespace salvor
