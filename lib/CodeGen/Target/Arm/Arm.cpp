//===- Arm.cpp - What Arm and Thumb instructions do -----------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Only the common instructions are modelled. The others leave opaque values.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Analysis/MachineState.h"
#include "CodeGen/Target/Arm/ArmOpcodes.h"
#include "CodeGen/Target/Semantics.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace salvor {
namespace {

/// The place of a general register is its DWARF number.
enum : MachineLocation { R0, SP = 13, LR, D0, NumPlaces = D0 + 32 };

constexpr unsigned NumArguments = 4, NumSingleArguments = 16;

class ArmTarget final : public Target {
public:
  explicit ArmTarget(const TargetSubtargetInfo &STI);

  void execute(const MachineInstr &MI, State &S) override;
  Term callee(const MachineInstr &MI, State &S) override;
  bool hidesCall(const MachineInstr &) override { return false; }
  bool loadsPair(const MachineInstr &MI) override {
    return decode(MI).Count == 2;
  }
  Term branchCondition(const MachineInstr &MI, Term Flags, Term Tested,
                       TermContext &Terms) override;
  SmallVector<ArgumentPlace> argumentPlaces(const Function &F) const override;
  MachineLocation resultPlace(const Type &Ty) const override {
    return isWord(Ty) ? R0 : NoLocation;
  }

private:
  friend class Executor;

  const ArmOpcode &decode(const MachineInstr &MI);

  const TargetInstrInfo &TII;
  const TargetRegisterInfo &TRI;
  bool PassesFloats;
  DenseMap<unsigned, ArmOpcode> Opcodes;
};

/// Applies one instruction to a state.
class Executor {
public:
  Executor(ArmTarget &Arm, const MachineInstr &MI, State &S);

  void run();

private:
  Term input(unsigned Index);
  Term lastInput();
  Term result();
  void output(unsigned Index, Term Value);
  Access access(unsigned Base);
  void transfer();
  void unknown();

  ArmTarget &Arm;
  ArmOpcode Opcode;
  const MachineInstr &MI;
  State &S;
  TermContext &Terms;
  SmallVector<const MachineOperand *, 4> Inputs;
  /// Under which the instruction runs, which may be unknown.
  Term Condition;
};

} // namespace

ArmTarget::ArmTarget(const TargetSubtargetInfo &STI)
    : TII(*STI.getInstrInfo()), TRI(*STI.getRegisterInfo()),
      PassesFloats(
          STI.getTargetLowering()->getTargetMachine().Options.FloatABIType ==
          FloatABI::Hard) {
  StringMap<MCRegister> Named;
  for (unsigned Register : seq(1U, TRI.getNumRegs()))
    Named[TRI.getName(Register)] = Register;
  Parts.resize(TRI.getNumRegs());
  for (MachineLocation P : seq<MachineLocation>(NumPlaces)) {
    uint16_t Width = P < D0 ? 32 : 64;
    MCRegister Register = Named.at(P < SP   ? "R" + std::to_string(P)
                                   : P < D0 ? std::array{"SP", "LR"}[P - SP]
                                            : "D" + std::to_string(P - D0));
    Parts[Register.id()] = {P, 0, Width};
    // A callee that returns its first argument has it in r0 only at its end.
    Registers.push_back(
        {Register, P < D0 ? P : 256 + P - D0, Width, P == R0 ? 0U : Width});
  }
  for (unsigned Single : seq(32))
    Parts[Named.at("S" + std::to_string(Single)).id()] = {
        D0 + (Single / 2), static_cast<uint16_t>(32 * (Single % 2)), 32};
  StackPointer = SP;
  FlagsRegister = Named.at("CPSR");
  ArgumentPlaces = maskTrailingOnes<uint64_t>(NumArguments);
}

const ArmOpcode &ArmTarget::decode(const MachineInstr &MI) {
  auto [It, IsNew] = Opcodes.try_emplace(MI.getOpcode());
  if (IsNew)
    It->second = decodeArmOpcode(TII.getName(MI.getOpcode()));
  return It->second;
}

Term ArmTarget::branchCondition(const MachineInstr &MI, Term Flags, Term Tested,
                                TermContext &Terms) {
  ArmOpcode Opcode = decode(MI);
  if (Opcode.What == ArmOpcode::JumpIf)
    return armCondition(MI.getOperand(1).getImm(), Flags, Terms);
  if (Opcode.What != ArmOpcode::JumpIfZero)
    return nullptr;
  Term IsZero = Terms.binary(Op::Eq, Tested, uint64_t(0));
  return Opcode.InvertsLast ? Terms.bitNot(IsZero) : IsZero;
}

/// Floats take the first free registers of their size, which leaves no gaps.
/// Pairs of words start at an even register or at a multiple of eight bytes.
SmallVector<ArgumentPlace> ArmTarget::argumentPlaces(const Function &F) const {
  SmallVector<ArgumentPlace> Result;
  if (!is_contained({CallingConv::C, CallingConv::Fast}, F.getCallingConv()) ||
      !F.getParent()->getTargetTriple().isTargetEHABICompatible())
    return Result;
  unsigned NumWords = 0;
  uint32_t Singles = 0;
  for (const Argument &A : F.args()) {
    Type &Ty = *A.getType();
    unsigned Size = Ty.isDoubleTy() || Ty.isIntegerTy(64) ? 2 : 1;
    if (A.hasPassPointeeByValueCopyAttr() || hasRegisterOfItsOwn(A))
      break;
    if (Ty.isPointerTy() || Ty.isIntegerTy(64) ||
        (Ty.isIntegerTy() && Ty.getIntegerBitWidth() <= 32)) {
      unsigned First = alignTo(NumWords, Size);
      NumWords = First + Size;
      Result.push_back(
          First < NumArguments
              ? ArgumentPlace{First}
              : ArgumentPlace{NoLocation, 4 * (First - NumArguments)});
      continue;
    }
    uint32_t Mask = maskTrailingOnes<uint32_t>(Size);
    unsigned First = 0;
    while (Singles & Mask << First)
      First += Size;
    if ((!Ty.isFloatTy() && !Ty.isDoubleTy()) || !PassesFloats ||
        F.isVarArg() || First >= NumSingleArguments)
      break;
    Singles |= Mask << First;
    Result.push_back({D0 + (First / 2), 0, 32 * (First % 2)});
  }
  return Result;
}

Term ArmTarget::callee(const MachineInstr &MI, State &S) {
  const MachineOperand &Target = *targetOf(MI);
  if (Target.isGlobal())
    return S.terms().opaque(Op::Symbol, 32,
                            bit_cast<uint64_t>(Target.getGlobal()));
  return Target.isReg() ? S.read(Target.getReg()) : nullptr;
}

void ArmTarget::execute(const MachineInstr &MI, State &S) {
  Executor(*this, MI, S).run();
}

Executor::Executor(ArmTarget &Arm, const MachineInstr &MI, State &S)
    : Arm(Arm), Opcode(Arm.decode(MI)), MI(MI), S(S), Terms(S.terms()),
      Condition(Terms.constant(1, 1)) {
  ArrayRef<MCOperandInfo> Kinds = MI.getDesc().operands();
  for (auto [Index, Operand] : enumerate(MI.explicit_operands()))
    if (Index >= MI.getNumExplicitDefs() &&
        (Index >= Kinds.size() ||
         (!Kinds[Index].isPredicate() && !Kinds[Index].isOptionalDef())))
      Inputs.push_back(&Operand);
  if (isConditional(MI))
    Condition = armCondition(
        MI.getOperand(MI.findFirstPredOperandIdx()).getImm(), S.flags(), Terms);
}

Term Executor::input(unsigned Index) {
  const MachineOperand &Operand = *Inputs[Index];
  if (Operand.isImm())
    return Terms.constant(32, Operand.getImm() * Opcode.Scale);
  return Operand.isReg() ? S.read(Operand.getReg()) : nullptr;
}

Term Executor::lastInput() {
  Term Value = input(Inputs.size() - 1 - Opcode.IsShifted);
  if (Opcode.IsShifted) {
    // The low bits are 1 for asr, 2 for lsl and 3 for lsr.
    uint64_t Kind = Inputs.back()->getImm() % 8;
    uint64_t Amount = Inputs.back()->getImm() / 8;
    if (Kind < 1 || Kind > 3 || !Amount || Amount >= 32)
      return nullptr;
    Value = Terms.binary(std::array{Op::AShr, Op::Shl, Op::LShr}[Kind - 1],
                         Value, Amount);
  }
  Value = Opcode.InvertsLast ? Terms.bitNot(Value) : Value;
  return Opcode.NegatesLast ? Terms.neg(Value) : Value;
}

Term Executor::result() {
  if (Opcode.What == ArmOpcode::Compute && Opcode.Operation == Op::Constant)
    return lastInput();
  Term First = Opcode.NegatesFirst ? Terms.neg(input(0)) : input(0);
  switch (Opcode.What) {
  case ArmOpcode::Extend:
    // A second input rotates the first.
    return Inputs.size() > 1 && Inputs[1]->getImm()
               ? nullptr
               : Terms.convert(Opcode.Operation,
                               Terms.trunc(First, Opcode.Width), 32);
  case ArmOpcode::MoveTop:
    return Terms.concat(Terms.trunc(input(1), 16), Terms.trunc(First, 16));
  case ArmOpcode::MultiplyAdd:
    return Terms.add(Terms.binary(Op::Mul, First, input(1)), input(2));
  default:
    return Terms.binary(Opcode.Operation, First, lastInput());
  }
}

/// A single float shares its place with another, which stays.
void Executor::output(unsigned Index, Term Value) {
  MCRegister Register = MI.getOperand(Index).getReg();
  RegisterPart Part = Arm.partOf(Register);
  Term Old = S.contentOf(Register);
  S.clobber(Register);
  if (!Condition || !Condition->isConstant(1))
    Value = Terms.select(Condition, Value,
                         Terms.extract(Old, Part.Offset, Part.Width));
  if (Part.Whole == NoLocation || Part.Whole < D0 || Part.Width == 64)
    return S.write(Register, Value);
  auto Half = [&](unsigned Offset) {
    Term Known = Offset == Part.Offset ? Value : Terms.extract(Old, Offset, 32);
    return Known ? Known : Terms.extract(S.contentOf(Register), Offset, 32);
  };
  S.write(Register, Terms.concat(Half(32), Half(0)));
}

/// The address whose base is input \p Base.
Access Executor::access(unsigned Base) {
  if (!Inputs[Base]->isReg())
    return {};
  Term Offset = input(Base + 1);
  if (Inputs.size() > Base + 2)
    Offset = Terms.binary(Op::Shl, Offset, input(Base + 2));
  if (Inputs[Base + 1]->isReg())
    return {Terms.add(input(Base), Offset)};
  // An offset of a float has its sign in bit 8.
  if (Arm.partOf(MI.getOperand(0).getReg()).Whole >= D0 &&
      Inputs[Base + 1]->getImm() >= 256)
    Offset = Terms.neg(Terms.add(Offset, -256 * Opcode.Scale));
  return {Terms.add(input(Base), Offset),
          Arm.partOf(Inputs[Base]->getReg()).Whole};
}

void Executor::transfer() {
  bool IsLoad = Opcode.What == ArmOpcode::Load;
  Access At = access(IsLoad ? 0 : Opcode.Count);
  SmallVector<Term, 2> Values;
  for (unsigned Index : seq<unsigned>(IsLoad ? 0 : Opcode.Count))
    Values.push_back(
        isConditional(MI) ? nullptr : Terms.trunc(input(Index), Opcode.Width));
  if (is_contained(Values, nullptr))
    return S.store(At, nullptr, Opcode.Count * Opcode.Width);
  // Backwards, so that the first address is the one that was used.
  for (unsigned Index : reverse(seq<unsigned>(Opcode.Count))) {
    Access Part{Terms.add(At.Address, 4 * Index), At.Base};
    if (!IsLoad) {
      S.store(Part, Values[Index], Opcode.Width);
      continue;
    }
    // An instruction has one name for what it finds in memory.
    Term Value = Opcode.Count == 1 ? S.load(Part, Opcode.Width)
                                   : S.loadKnown(Part, Opcode.Width);
    if (Value && Opcode.Width < 32)
      Value = Terms.convert(Opcode.Operation, Value, 32);
    output(Index, Value);
  }
}

/// Of the others, only the pushes of a prologue are followed.
void Executor::unknown() {
  if (MI.getFlag(MachineInstr::FrameSetup) && MI.mayStore() &&
      MI.definesRegister(Arm.registers()[SP].Register, nullptr)) {
    MCRegister Stack = Arm.registers()[SP].Register;
    int64_t Size = 0;
    for (const MachineOperand *Pushed : Inputs)
      if (Pushed->isReg() && Pushed->getReg() != Stack)
        Size += Arm.partOf(Pushed->getReg()).Width / 8;
    return S.write(Stack, Size ? Terms.add(S.read(Stack), -Size) : nullptr);
  }
  auto IsOfIR = [](const MachineMemOperand *Access) {
    return Access->getValue() && !isa<AllocaInst>(Access->getValue());
  };
  if (MI.mayStore() && !MI.isInlineAsm() &&
      (MI.memoperands_empty() || !all_of(MI.memoperands(), IsOfIR)))
    S.forgetSlots();
  if (MI.getDesc().getNumDefs() == 1 && !MI.isVariadic())
    output(0, nullptr);
}

void Executor::run() {
  // On the path that goes on, such an instruction has not run.
  bool IsEpilogue = MI.isReturn() || MI.getFlag(MachineInstr::FrameDestroy);
  if (IsEpilogue && isConditional(MI)) {
    for (const MachineOperand &Operand : MI.all_defs())
      S.keep(Operand.getReg());
    return;
  }
  // LLVM does not tell the unwinder of an epilogue.
  if (IsEpilogue)
    S.leaveFrame();
  if (!Opcode.What || Opcode.What >= ArmOpcode::JumpIf) {
    unknown();
  } else if (Opcode.What >= ArmOpcode::Load) {
    transfer();
  } else if (Opcode.What != ArmOpcode::Compare) {
    output(0, result());
  } else if (Term B = lastInput(), A = input(0);
             A && B && !isConditional(MI) &&
             (!Opcode.NegatesLast ||
              (B->is(Op::Constant) && !B->value().isMinSignedValue() &&
               !B->isConstant(0)))) {
    S.setFlags(makeAnchor(Terms, Origin::Compare, 1, 0, 0, {A, B}));
  }
  // A pair or a vector of registers is no part of one place. A known
  // instruction names one only to say that it is now complete.
  for (const MachineOperand &Operand : MI.all_defs())
    if (!Opcode.What && Operand.getReg() &&
        Arm.partOf(Operand.getReg()).Whole == NoLocation)
      for (MCRegister Part : Arm.TRI.subregs(Operand.getReg()))
        S.clobber(Part);
}

std::unique_ptr<Target> createArmTarget(const TargetSubtargetInfo &STI) {
  return std::make_unique<ArmTarget>(STI);
}

} // namespace salvor
