//===- CallSites.cpp - Call site descriptions -----------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Before gdb uses an entry value, it follows the function's tail calls to see
// that none leads back to it, in which case the caller's arguments would be
// stale. It gives up at a callee that has no debug information. So describing
// a tail call to such a callee costs all of the function's entry values, while
// hiding one costs the function's frame in backtraces from that callee.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Locations/CallSites.h"
#include "Analysis/TailCalls.h"
#include "DwarfEmitter/TailCallFrames.h"
#include "llvm/CodeGen/Analysis.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace salvor {

namespace {

/// How many bits the calls of a function pass in each vector register. The
/// machine instruction names the whole register, even for a float.
class VectorArgumentWidths {
public:
  explicit VectorArgumentWidths(const Function &F);

  /// The width of the argument in the vector register \p Index of \p Call.
  unsigned getWidth(const MachineInstr &Call, unsigned Index) const;

private:
  /// The widest over the calls at each location and, for null, over all calls.
  DenseMap<const DILocation *, SmallVector<unsigned, 4>> Widths;
};

} // namespace

/// The width of an argument that takes several registers, or none.
constexpr unsigned UnknownWidth = ~0U;

VectorArgumentWidths::VectorArgumentWidths(const Function &F) {
  for (const Instruction &I : instructions(F)) {
    const auto *Call = dyn_cast<CallBase>(&I);
    if (!Call || isa<IntrinsicInst>(Call))
      continue;
    SmallVector<Type *, 8> Types;
    for (const Value *Argument : Call->args())
      ComputeValueTypes(F.getDataLayout(), Argument->getType(), Types);
    erase_if(Types, std::mem_fn(&Type::isIntOrPtrTy));
    for (const DILocation *Key :
         {I.getDebugLoc().get(), static_cast<DILocation *>(nullptr)}) {
      SmallVectorImpl<unsigned> &Widest = Widths[Key];
      Widest.resize(std::max(Widest.size(), Types.size()));
      unsigned Width = 0;
      for (auto [Ty, Known] : zip(Types, Widest)) {
        // The later arguments may be in other registers, too.
        if (Width != UnknownWidth)
          Width = Ty->getPrimitiveSizeInBits().getKnownMinValue();
        if (Width > 64)
          Width = UnknownWidth;
        Known = std::max(Known, Width);
      }
    }
  }
}

unsigned VectorArgumentWidths::getWidth(const MachineInstr &Call,
                                        unsigned Index) const {
  auto It = Widths.find(Call.getDebugLoc().get());
  if (It == Widths.end())
    It = Widths.find(nullptr);
  return It != Widths.end() && Index < It->second.size() && It->second[Index]
             ? It->second[Index]
             : UnknownWidth;
}

/// The registers that \p Call passes, with their values. One of which only some
/// bits are known is left out, since a debugger would take the others for zero.
static SmallVector<std::pair<MachineLocation, Term>, 6>
getArguments(const MachineValueTable &Machine, unsigned Call,
             const VectorArgumentWidths &VectorWidths) {
  SmallVector<std::pair<MachineLocation, Term>, 6> Result;
  const Target &Processor = Machine.target();
  const MachineInstr &MI = *Machine.code().instructions()[Call];
  MachineLocation FirstVector = Processor.resultPlace(
      *Type::getDoubleTy(MI.getMF()->getFunction().getContext()));
  for (const MachineOperand &Operand : MI.implicit_operands()) {
    if (!Operand.isReg() || !Operand.isUse() || Operand.isUndef())
      continue;
    auto [P, Offset, RegisterWidth] = Processor.partOf(Operand.getReg());
    if (P == NoLocation || !Processor.carriesArguments(P))
      continue;
    unsigned Width = RegisterWidth <= 64
                         ? RegisterWidth
                         : VectorWidths.getWidth(MI, P - FirstVector);
    if (Term Value = Machine.terms().trunc(
            Machine.stayAt(P, before(Call))->Content, Width))
      Result.emplace_back(P, Value);
  }
  return Result;
}

/// Whether the declared \p Callee is unlikely to have debug information, since
/// no header of the program's own declares it.
static bool isThirdParty(const Function &Caller, const Function &Callee) {
  const DISubprogram *Declared = Callee.getSubprogram();
  if (!Declared || !Declared->getFile() ||
      Declared->getFile() == Caller.getSubprogram()->getFile())
    return true;
  std::string Path =
      (Declared->getDirectory() + "/" + Declared->getFilename()).str();
  return any_of(
      ArrayRef<StringRef>{"/usr/include/", "/usr/local/include/",
                          "/include/c++/"},
      [&](StringRef System) { return StringRef(Path).contains(System); });
}

/// gdb shows no entry value in a function unless it can follow each of its tail
/// calls and finds no cycle. A call that it may fail to follow is hidden from
/// it, provided that the call cannot be on a cycle.
static bool shouldHideTailCall(const Function &Caller,
                               const CallDescription &Call,
                               TailCallGraph &TailCalls) {
  const auto *Callee = dyn_cast_if_present<Function>(Call.Callee);
  return Callee && Callee->isDeclarationForLinker() &&
         isThirdParty(Caller, *Callee) &&
         TailCalls.findCycle(Caller, Callee) ==
             TailCallGraph::Cycle::Impossible;
}

/// The caller need not have stored an object whose address it does not pass.
static bool isInFrame(const MachineValueTable &Machine, Term T) {
  return T && T->width() == Machine.places().addressWidth() &&
         any_of(Sum(T).Addends, [&](Sum::Addend A) {
           return Machine.places().isInFrame(Displaced(A.Atom));
         });
}

/// The locations of the virtual calls in \p F that pass more than the object.
/// Those without arguments may well delete it.
static SmallPtrSet<const DILocation *, 8> findVirtualCalls(const Function &F) {
  SmallPtrSet<const DILocation *, 8> Result;
  for (const Instruction &I : instructions(F)) {
    const auto *Call = dyn_cast<CallBase>(&I);
    const auto *Slot = Call && Call->arg_size() > 1
                           ? dyn_cast<LoadInst>(Call->getCalledOperand())
                           : nullptr;
    const auto *Table =
        Slot ? dyn_cast<LoadInst>(
                   Slot->getPointerOperand()->stripInBoundsConstantOffsets())
             : nullptr;
    const MDNode *Type =
        Table ? Table->getMetadata(LLVMContext::MD_tbaa) : nullptr;
    if (Type && Type->isTBAAVtableAccess() && I.getDebugLoc())
      Result.insert(I.getDebugLoc());
  }
  return Result;
}

/// \p Callee, read from the object's table as it is now. Should the object have
/// changed its type, the debugger finds another callee and shows no argument.
static Term throughTable(TermContext &Terms, Term Callee) {
  if (!Callee || !Callee->is(Op::Load))
    return nullptr;
  Displaced Slot(Callee->operand(0));
  if (!Slot.Base || !Slot.Base->is(Op::Load))
    return nullptr;
  return Terms.load(
      Callee->width(),
      Terms.add(Terms.load(Callee->width(), Slot.Base->operand(0)),
                Slot.Offset));
}

/// The positions inside those of \p Calls directly below which a debugger may
/// synthesize a tail-call frame of \p Caller itself.
static SmallVector<Position> findReentrantCalls(const Function &Caller,
                                                ArrayRef<CallDescription> Calls,
                                                TailCallGraph &TailCalls) {
  SmallVector<Position> Result;
  if (none_of(Calls, std::mem_fn(&CallDescription::IsTail)))
    return Result;
  DenseMap<const Function *, TailCallGraph::Cycle> CycleByCallee;
  for (const CallDescription &Call : Calls) {
    if (Call.IsTail)
      continue;
    const auto *Callee = dyn_cast_if_present<Function>(Call.Callee);
    auto [It, IsNew] = CycleByCallee.try_emplace(Callee);
    if (IsNew)
      It->second = TailCalls.findCycle(Caller, Callee);
    if (It->second != TailCallGraph::Cycle::Impossible)
      Result.push_back(inside(Call.Instruction));
  }
  return Result;
}

void describeCalls(MachineValueTable &Machine, LocationSolver &Finder,
                   const DroppedArguments &Dropped, ExpressionOptions Options,
                   FunctionDescription &Result) {
  const Code &Function = Machine.code();
  VectorArgumentWidths VectorWidths(Function.function().getFunction());
  auto Virtual = findVirtualCalls(Function.function().getFunction());
  for (auto [Index, MI] : enumerate(Function.instructions())) {
    if (!MI->isCandidateForAdditionalCallInfo() ||
        MI->getFlag(MachineInstr::FrameSetup) || callsRoutine(*MI))
      continue;
    CallDescription Call{static_cast<unsigned>(Index), MI->isReturn()};
    Options.IsInlined = !MI->getDebugLoc() || MI->getDebugLoc().getInlinedAt();
    auto Describe = [&](Term T) {
      return lowerValue(Finder.locate(T, inside(Index)).Value, Options);
    };
    Term Callee = Machine.addressUsedBy(Index);
    if (Callee && Callee->is(Op::Symbol))
      Call.Callee = Callee->pointer<GlobalValue>();
    else
      Call.Target = Describe(Callee);
    if (!Call.Callee && !Call.Target && Virtual.contains(MI->getDebugLoc()))
      Call.Target = Describe(throughTable(Machine.terms(), Callee));

    // A debugger trusts no argument of a call whose target it cannot check. It
    // must still know of a tail call, which might lead back here.
    if (Call.Callee || Call.Target)
      for (auto [P, Argument] : getArguments(Machine, Index, VectorWidths))
        if (auto Value = Describe(Argument))
          Call.Arguments.push_back(
              {Machine.target().registers()[P].DwarfNumber, std::move(*Value)});
    for (auto [Parameter, Ways] : Dropped.lookup(Index)) {
      if (isInFrame(Machine, Ways.First))
        continue;
      auto Value = Describe(Ways.First);
      if (Value || (Value = Describe(Ways.Second)))
        Call.Arguments.push_back(
            {FirstPretendedRegister + Parameter, std::move(*Value)});
    }
    if (Call.Callee || Call.Target || Call.IsTail)
      Result.Calls.push_back(std::move(Call));
  }
  TailCallGraph TailCalls;
  for (CallDescription &Call : Result.Calls)
    if (Call.IsTail && Finder.hasUsedEntryValues())
      Call.HasReturnAddress = !shouldHideTailCall(
          Function.function().getFunction(), Call, TailCalls);
  guardAgainstTailCallFrames(
      Result, findReentrantCalls(Function.function().getFunction(),
                                 Result.Calls, TailCalls));
}

} // namespace salvor
