//===- MachineState.cpp - Executing instructions on terms -----------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Analysis/MachineState.h"
#include "CodeGen/Analysis/MachineSymbols.h"
#include "Support/Linkage.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/PseudoSourceValue.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;

namespace salvor {

/// Distinguishes what an instruction loads from what it finds in a register.
constexpr MachineLocation FromMemory = 0xffffff;

State::State(const Code &Function, const MachineLocations &Layout,
             Target &Processor, Memory &Heap, TermContext &Terms)
    : Function(Function), Layout(Layout), Processor(Processor), Heap(Heap),
      Terms(Terms), Used(Function.instructions().size()) {}

void State::set(MachineLocation P, Term Content, Position At) {
  if (std::exchange(Contents[P], Content) != Content)
    Log->push_back({At, P, Content});
}

void State::define(MachineLocation P, Term Content) {
  markDefined(P);
  set(P, Content, before(Current + 1));
}

MachineLocation State::placeOf(MCRegister Register) const {
  return Register == Processor.flagsRegister()
             ? Layout.flags()
             : Processor.partOf(Register).Whole;
}

Term State::result(MachineLocation P, unsigned Width) {
  return makeAnchor(Terms, Origin::Result, Width, Current, P);
}

Term State::widen(Term Known, unsigned Width, MachineLocation P) {
  if (Known && Known->width() >= Width)
    return Known;
  unsigned Missing = Width - (Known ? Known->width() : 0);
  Term Upper = makeAnchor(Terms, Origin::Found, Missing, Current, P);
  return Known ? Terms.concat(Upper, Known) : Upper;
}

Term State::contentOf(MCRegister Register) const {
  MachineLocation P = placeOf(Register);
  return P == NoLocation ? nullptr : Contents[P];
}

Term State::readKnown(MCRegister Register) {
  auto [P, Offset, Width] = Processor.partOf(Register);
  if (P == NoLocation)
    return nullptr;
  // Naming an unknown value lets its copies be recognized.
  if (!Contents[P])
    set(P, widen(nullptr, std::max<unsigned>(Layout.widthOf(P), Width), P),
        before(Current + 1));
  Term Content = Contents[P];
  if (Offset)
    return Terms.extract(Content, Offset, Width);
  return Content->width() <= Width ? Content : Terms.trunc(Content, Width);
}

Term State::read(MCRegister Register) {
  Term Known = readKnown(Register);
  RegisterPart Part = Processor.partOf(Register);
  return Known ? widen(Known, Part.Width, Part.Whole) : nullptr;
}

void State::write(MCRegister Register, Term Content) {
  if (MachineLocation P = placeOf(Register); P != NoLocation && Content)
    define(P, Content);
}

void State::keep(MCRegister Register) {
  if (MachineLocation P = placeOf(Register); P != NoLocation)
    markDefined(P);
}

/// Whether \p At may be a slot, though its address has been lost track of.
bool State::mayHitAnySlot(Access At) const {
  if (Layout.isInFrame(Displaced(At.Address)))
    return false;
  return (At.Base != NoLocation && Layout.frameRegister(At.Base)) ||
         any_of(
             Function.instructions()[Current]->memoperands(),
             [&](const MachineMemOperand *M) {
               const auto *Object =
                   dyn_cast_if_present<FixedStackPseudoSourceValue>(
                       M->getPseudoValue());
               return Object &&
                      Function.function().getFrameInfo().isSpillSlotObjectIndex(
                          Object->getFrameIndex());
             });
}

bool State::pointsToFrame(MCRegister Register) const {
  MachineLocation P = Processor.partOf(Register).Whole;
  return P != NoLocation &&
         (Layout.frameRegister(P) || Layout.isInFrame(Displaced(Contents[P])));
}

Term State::loadKnown(Access From, unsigned Width) {
  Used[Current] = nullptr;
  Displaced At(From.Address);
  if (Layout.isInFrame(At)) {
    auto [P, End] = Layout.slotsAt(At, Width / 8);
    if (P != End) {
      int64_t Offset = At.Offset - Layout.slot(P).Address.Offset;
      if (!Contents[P])
        set(P, widen(nullptr, Layout.widthOf(P), P), before(Current + 1));
      if (Offset)
        return Offset > 0 ? Terms.extract(Contents[P], 8 * Offset, Width)
                          : nullptr;
      return Terms.trunc(Contents[P], std::min(Width, Contents[P]->width()));
    }
  }
  const MachineInstr &MI = *Function.instructions()[Current];
  bool IsOrdered = any_of(MI.memoperands(), [](const MachineMemOperand *M) {
    return M->isVolatile() || M->isAtomic();
  });
  // The slots of an unknown stack are not part of the state of memory.
  if (IsOrdered || MI.memoperands_empty() || mayHitAnySlot(From))
    return nullptr;
  Used[Current] = From.Address;
  return Heap.load(Contents[Layout.memory()], From.Address, Width);
}

Term State::load(Access From, unsigned Width) {
  return widen(loadKnown(From, Width), Width, FromMemory);
}

void State::storeToSlot(MachineLocation P, int64_t Offset, Term Value) {
  Term Content = Offset ? nullptr : Value;
  if (Offset > 0) {
    Term Below = Terms.trunc(Contents[P], 8 * Offset);
    Content = Terms.concat(Value, Below);
  }
  if (Content && Content->width() > Layout.widthOf(P))
    Content = Terms.trunc(Content, Layout.widthOf(P));
  set(P, Content, before(Current + 1));
}

void State::forgetSlots() {
  for (MachineLocation P : seq(Layout.firstSlot(), Layout.size()))
    set(P, nullptr, before(Current + 1));
}

void State::store(Access To, Term Value, unsigned Width) {
  const MachineInstr &MI = *Function.instructions()[Current];
  // A prologue probes only the part of the stack that it allocates.
  if (mayHitAnySlot(To) && !MI.getFlag(MachineInstr::FrameSetup))
    forgetSlots();
  Displaced At(To.Address);
  if (!At.Base || !Width)
    return;
  if (!Value)
    Value = result(FromMemory, Width);
  if (Layout.isInFrame(At)) {
    auto [First, End] = Layout.slotsAt(At, Width / 8);
    for (MachineLocation P : seq(First, End))
      storeToSlot(P, At.Offset - Layout.slot(P).Address.Offset, Value);
    // A fence is a locked instruction on whatever lies near the stack pointer.
    if (First != End && !MI.hasOrderedMemoryRef())
      return keepMemory();
  }
  if (!MI.hasOrderedMemoryRef())
    define(Layout.memory(), makeAnchor(Terms, Origin::Store, 1, Current, 0,
                                       {Contents[Layout.memory()], To.Address,
                                        widen(Value, Width, FromMemory)}));
}

/// The frame is gone and the registers belong to the callee. A conditional
/// tail call that is not taken changes nothing.
void State::enterTailCall() {
  for (Position At : {inside(Current), before(Current + 1)})
    for (auto [P, Content] : enumerate(Contents))
      if (Content)
        Log->push_back(
            {At, static_cast<MachineLocation>(P), At % 2 ? nullptr : Content});
}

static const Function *functionAt(Term Address) {
  return Address && Address->is(Op::Symbol)
             ? dyn_cast<Function>(Address->pointer<GlobalValue>())
             : nullptr;
}

void State::enterCall(const MachineInstr &MI) {
  Position Inside = inside(Current);
  auto Clobber = [&](MachineLocation P) {
    if (P != NoLocation && P != Processor.stackPointer())
      set(P, nullptr, Inside);
  };
  Clobber(Layout.flags());
  for (const MachineOperand &Operand : MI.operands()) {
    if (Operand.isReg() && Operand.isDef())
      Clobber(placeOf(Operand.getReg()));
    if (!Operand.isRegMask())
      continue;
    for (auto [P, R] : enumerate(Processor.registers())) {
      if (!Contents[P])
        continue;
      if (Contents[P]->width() > R.Width || !R.SavedWidth ||
          Operand.clobbersPhysReg(R.Register))
        Clobber(P);
      else if (Contents[P]->width() > R.SavedWidth)
        set(P, Terms.trunc(Contents[P], R.SavedWidth), Inside);
    }
  }
  markDefined(Processor.stackPointer());
  keepMemory();

  const llvm::Function *Callee = functionAt(Used[Current]);
  // Any callee may write to the arguments that it is passed on the stack.
  if (!Callee || (!Callee->isDeclaration() && mayBePreempted(*Callee)) ||
      !Callee->onlyReadsMemory() || !Callee->hasNoSync() ||
      Function.function().getFrameInfo().getMaxCallFrameSize())
    set(Layout.memory(), result(Layout.memory(), 1), Inside);
  // After a longjmp, the slots hold what later code has left in them.
  if (Callee && Callee->hasFnAttribute(Attribute::ReturnsTwice))
    forgetSlots();
}

/// __builtin_setjmp is no call, and its longjmp restores only the frame.
void State::awaitJump() {
  for (MachineLocation P : seq(Layout.numRegisters()))
    if (!Layout.frameRegister(P))
      define(P, nullptr);
  setFlags(nullptr);
  define(Layout.memory(), result(Layout.memory(), 1));
  forgetSlots();
}

void State::clobber(MCRegister Register) {
  MachineLocation P = placeOf(Register);
  if (P == NoLocation || isDefined(P))
    return;
  unsigned Width =
      std::max<unsigned>(Layout.widthOf(P), Processor.partOf(Register).Width);
  define(P, P == Layout.flags() ? nullptr : result(P, Width));
}

void State::clobberRest(const MachineInstr &MI) {
  for (const MachineOperand &Operand : MI.all_defs())
    clobber(Operand.getReg());
  if (!isDefined(Layout.memory()) &&
      (MI.mayStore() || MI.hasUnmodeledSideEffects() ||
       (MI.mayLoad() && MI.hasOrderedMemoryRef())))
    define(Layout.memory(), result(Layout.memory(), 1));
}

/// A prologue that aligns or probes the stack leaves a stack pointer that was
/// not followed. LLVM's frame layout says what it is.
void State::finishPrologue() {
  Term Pointer = Contents[Processor.stackPointer()];
  if (!Pointer || Layout.isInFrame(Displaced(Pointer)))
    return;
  auto IsSetup = [&](unsigned Index, unsigned Block) {
    return Index < Function.block(Block).End &&
           Function.instructions()[Index]->getFlag(MachineInstr::FrameSetup);
  };
  unsigned Block = Function.blockOf(Current);
  if (IsSetup(Current + 1, Block))
    return;
  if (Current + 1 == Function.block(Block).End)
    for (const MachineBasicBlock *Next :
         Function.machineBlock(Block).successors())
      if (unsigned Index = Function.indexOf(*Next);
          IsSetup(Function.block(Index).Begin, Index))
        return;
  for (MachineLocation P : seq(Layout.numRegisters()))
    if (Contents[P] == Pointer && Layout.frameRegister(P))
      define(P, Layout.frameRegister(P));
}

void State::step(unsigned Instruction, MutableArrayRef<Term> NewContents,
                 std::vector<Change> &NewLog) {
  Current = Instruction;
  Contents = NewContents;
  Log = &NewLog;
  Defined = 0;
  const MachineInstr &MI = *Function.instructions()[Instruction];
  if (MI.isCall() && MI.getNumOperands()) {
    size_t Length = Log->size();
    Term Callee = Processor.callee(MI, *this);
    Used[Current] = Callee;
    // What had to be named just now is named before the call's effects.
    for (Change &Named : drop_begin(*Log, Length))
      Named.At = inside(Current);
  }
  if (MI.isCall() && MI.isReturn())
    return enterTailCall();
  if (MI.isCall() || Processor.hidesCall(MI))
    enterCall(MI);
  else if (any_of(MI.operands(), std::mem_fn(&MachineOperand::isRegMask)))
    awaitJump();
  else
    Processor.execute(MI, *this);
  clobberRest(MI);
  if (MI.getFlag(MachineInstr::FrameSetup))
    finishPrologue();
  if (Layout.hasUndescribedPush()) {
    Displaced Stack(Contents[Processor.stackPointer()]);
    bool IsPushed = Stack.Base != Layout.frameAddress() || Stack.Offset < 0;
    define(Layout.frame(), IsPushed ? Layout.frameAddress() : nullptr);
  }
}

} // namespace salvor
