//===- AArch64.cpp - The semantics of AArch64 -----------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// As for x86-64, an instruction that is not modelled leaves opaque values.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Analysis/MachineState.h"
#include "CodeGen/Target/AArch64/AArch64Opcodes.h"
#include "CodeGen/Target/Semantics.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include <cmath>

using namespace llvm;

namespace salvor {
namespace {

/// The place of a general register is its DWARF number. There is no room for
/// the last four vector registers.
enum : MachineLocation {
  X0,
  X8 = 8,
  X29 = 29,
  SP = 31,
  V0,
  NumPlaces = V0 + 28
};

constexpr unsigned NumArguments = 8;

class AArch64Target final : public Target {
public:
  explicit AArch64Target(const TargetSubtargetInfo &STI);

  void execute(const MachineInstr &MI, State &S) override;
  Term callee(const MachineInstr &MI, State &S) override;
  bool hidesCall(const MachineInstr &) override { return false; }
  bool loadsPair(const MachineInstr &MI) override {
    return decode(MI).Count == 2;
  }
  Term branchCondition(const MachineInstr &MI, Term Flags, Term Tested,
                       TermContext &Terms) override;
  SmallVector<ArgumentPlace> argumentPlaces(const Function &F) const override;
  MachineLocation resultPlace(const Type &Ty) const override;

private:
  friend class Executor;

  const AArch64Opcode &decode(const MachineInstr &MI);

  const TargetInstrInfo &TII;
  const TargetRegisterInfo &TRI;
  DenseMap<unsigned, AArch64Opcode> Opcodes;
  MCRegister Zero32, Zero64;
  /// Operand flags for the low bits of an address, and for a slot of the GOT.
  unsigned InPage = 0, ThroughGOT = 0;
};

/// Applies one instruction to a state.
class Executor {
public:
  Executor(AArch64Target &Arm, const MachineInstr &MI, State &S)
      : Arm(Arm), Opcode(Arm.decode(MI)), Width(Opcode.Width), MI(MI), S(S),
        Terms(S.terms()) {}

  void run();

private:
  uint64_t number(unsigned Index) const {
    return MI.getOperand(Index).getImm();
  }
  Term input(unsigned Index, bool OnlyKnown = false);
  Term symbol(unsigned Index, unsigned Flags);
  Term secondInput();
  Term extend(Term Value, bool IsSigned, unsigned To);
  void output(unsigned Index, Term Value);
  void setFlags(Origin Kind, ArrayRef<Term> Operands);
  Term add();
  Term logic();
  Term field();
  Term insert(Term Into, Term Bits, unsigned At);
  Term select();
  Term floatConstant();
  Term result();
  Access access(unsigned Base);
  void load(unsigned First, Access From);
  void store(unsigned First, Access To);
  void transfer();
  void unknown();

  AArch64Target &Arm;
  AArch64Opcode Opcode;
  unsigned Width;
  const MachineInstr &MI;
  State &S;
  TermContext &Terms;
};

} // namespace

AArch64Target::AArch64Target(const TargetSubtargetInfo &STI)
    : TII(*STI.getInstrInfo()), TRI(*STI.getRegisterInfo()) {
  StringMap<MCRegister> Named;
  for (unsigned Register : seq(1U, TRI.getNumRegs()))
    Named[TRI.getName(Register)] = Register;
  Parts.resize(TRI.getNumRegs());
  auto Part = [&](MachineLocation P, const Twine &Name, uint16_t Width) {
    MCRegister Register = Named.at(Name.str());
    Parts[Register.id()] = {P, 0, Width};
    return Register;
  };
  for (MachineLocation P : seq<MachineLocation>(V0)) {
    Part(P, P == SP ? "WSP" : "W" + std::to_string(P), 32);
    std::string Name = P < X29 ? "X" + std::to_string(P)
                               : std::array{"FP", "LR", "SP"}[P - X29];
    // A callee that returns its first argument has it in x0 only at its end.
    Registers.push_back({Part(P, Name, 64), P, 64, P == X0 ? 0U : 64U});
  }
  for (MachineLocation P : seq<MachineLocation>(V0, NumPlaces)) {
    for (auto [Index, Class] : enumerate(StringRef("BHSDQ")))
      Part(P, Twine(Class) + Twine(P - V0), 8 << Index);
    Registers.push_back(
        {Named.at("D" + std::to_string(P - V0)), 64 + P - V0, 128, 64});
  }
  StackPointer = SP;
  FlagsRegister = Named.at("NZCV");
  Zero32 = Named.at("WZR");
  Zero64 = Named.at("XZR");
  ArgumentPlaces = maskTrailingOnes<uint64_t>(X8 + 1) |
                   maskTrailingOnes<uint64_t>(NumArguments) << V0;
  for (auto [Flag, Name] : concat<const std::pair<unsigned, const char *>>(
           TII.getSerializableDirectMachineOperandTargetFlags(),
           TII.getSerializableBitmaskMachineOperandTargetFlags())) {
    if (is_contained<StringRef>({"aarch64-pageoff", "aarch64-nc"}, Name))
      InPage |= Flag;
    if (StringRef(Name) == "aarch64-got")
      ThroughGOT = Flag;
  }
}

const AArch64Opcode &AArch64Target::decode(const MachineInstr &MI) {
  auto [It, IsNew] = Opcodes.try_emplace(MI.getOpcode());
  if (IsNew)
    It->second = decodeAArch64Opcode(TII.getName(MI.getOpcode()));
  return It->second;
}

Term AArch64Target::branchCondition(const MachineInstr &MI, Term Flags,
                                    Term Tested, TermContext &Terms) {
  AArch64Opcode Opcode = decode(MI);
  if (Opcode.What == AArch64Opcode::JumpIf)
    return armCondition(MI.getOperand(0).getImm(), Flags, Terms);
  Tested = Terms.trunc(Tested, Opcode.Width ? Opcode.Width : 64);
  if (Opcode.What == AArch64Opcode::JumpIfBitClear)
    Tested =
        Terms.binary(Op::And, Tested, uint64_t(1) << MI.getOperand(1).getImm());
  else if (Opcode.What != AArch64Opcode::JumpIfZero)
    return nullptr;
  Term IsZero = Terms.binary(Op::Eq, Tested, uint64_t(0));
  return Opcode.IsNegated ? Terms.bitNot(IsZero) : IsZero;
}

SmallVector<ArgumentPlace>
AArch64Target::argumentPlaces(const Function &F) const {
  SmallVector<ArgumentPlace> Result;
  if (!is_contained({CallingConv::C, CallingConv::Fast}, F.getCallingConv()) ||
      F.getFnAttribute("target-features")
          .getValueAsString()
          .contains("-fp-armv8"))
    return Result;
  unsigned Integers = 0;
  unsigned Floats = 0;
  int64_t Offset = 0;
  for (const Argument &A : F.args()) {
    MachineLocation Class = resultPlace(*A.getType());
    if (Class == NoLocation || A.hasByValAttr() || hasRegisterOfItsOwn(A))
      break;
    unsigned &Used = Class == X0 ? Integers : Floats;
    if (A.hasStructRetAttr())
      Result.push_back({X8});
    else if (Used < NumArguments)
      Result.push_back({Class + Used++});
    else
      Result.push_back({NoLocation, std::exchange(Offset, Offset + 8)});
  }
  return Result;
}

MachineLocation AArch64Target::resultPlace(const Type &Ty) const {
  if (Ty.isFloatTy() || Ty.isDoubleTy())
    return V0;
  return isWord(Ty) ? X0 : NoLocation;
}

void AArch64Target::execute(const MachineInstr &MI, State &S) {
  Executor(*this, MI, S).run();
}

Term AArch64Target::callee(const MachineInstr &MI, State &S) {
  const MachineOperand &First = MI.getOperand(0);
  if (decode(MI).What != AArch64Opcode::Call)
    return nullptr;
  return First.isReg() ? S.contentOf(First.getReg())
                       : addressOf(First, S.terms());
}

Term Executor::input(unsigned Index, bool OnlyKnown) {
  MCRegister Register = MI.getOperand(Index).getReg();
  if (Register == Arm.Zero32 || Register == Arm.Zero64)
    return Terms.constant(Register == Arm.Zero32 ? 32 : 64, 0);
  return OnlyKnown ? S.readKnown(Register) : S.read(Register);
}

/// The low bits of an address are only ever added to its page.
Term Executor::symbol(unsigned Index, unsigned Flags) {
  const MachineOperand &Operand = MI.getOperand(Index);
  return Operand.getTargetFlags() == Flags ? addressOf(Operand, Terms)
                                           : nullptr;
}

Term Executor::extend(Term Value, bool IsSigned, unsigned To) {
  return IsSigned ? Terms.sext(Value, To) : Terms.zext(Value, To);
}

/// The second register, after its shift or extension.
Term Executor::secondInput() {
  Term Value = input(2);
  uint64_t Code = MI.getNumExplicitOperands() > 3 ? number(3) : 0;
  if (Opcode.Form == AArch64Opcode::ExtendedRegister) {
    Value = Terms.trunc(Value, std::min(8U << (Code >> 3 & 3), Width));
    return Terms.binary(Op::Shl, extend(Value, Code & 32, Width), Code & 7);
  }
  static constexpr Op Shifts[] = {Op::Shl, Op::LShr, Op::AShr};
  return Code >> 6 < 3 ? Terms.binary(Shifts[Code >> 6], Value, Code & 63)
                       : nullptr;
}

/// Writing half of a general register clears the rest.
void Executor::output(unsigned Index, Term Value) {
  MCRegister Register = MI.getOperand(Index).getReg();
  bool IsHalf = Arm.partOf(Register).Whole < V0 && Value &&
                Value->width() == 32 && Arm.partOf(Register).Width == 32;
  S.write(Register, IsHalf ? Terms.zext(Value, 64) : Value);
}

void Executor::setFlags(Origin Kind, ArrayRef<Term> Operands) {
  if (Opcode.SetsFlags || Kind == Origin::FloatCompare)
    S.setFlags(makeAnchor(Terms, Kind, 1, 0, 0, Operands));
}

Term Executor::add() {
  bool IsImmediate = Opcode.Form == AArch64Opcode::Immediate;
  if (IsImmediate && !MI.getOperand(2).isImm())
    return Width == 64 ? symbol(2, Arm.InPage) : nullptr;
  Term A = input(1);
  Term B = IsImmediate ? Terms.constant(Width, number(2) << number(3))
                       : secondInput();
  Term Result = Opcode.IsNegated ? Terms.sub(A, B) : Terms.add(A, B);
  if (Opcode.IsNegated)
    setFlags(Origin::Compare, {A, B});
  else if (IsImmediate && number(2))
    setFlags(Origin::Compare, {A, Terms.neg(B)});
  else
    setFlags(Origin::SignAndZero, Result);
  return Result;
}

Term Executor::logic() {
  bool IsImmediate = Opcode.Form == AArch64Opcode::Immediate;
  Term A = input(1);
  if (Opcode.Operation == Op::Or && !Opcode.IsNegated && !IsImmediate && A &&
      A->isConstant(0) && (MI.getNumExplicitOperands() == 3 || !number(3)))
    return input(2, /*OnlyKnown=*/true);
  Term B = IsImmediate
               ? Terms.constant(Width, decodeAArch64Mask(number(2), Width))
               : secondInput();
  Term Result =
      Terms.binary(Opcode.Operation, A, Opcode.IsNegated ? Terms.bitNot(B) : B);
  setFlags(Origin::SignAndZero, Result);
  return Result;
}

Term Executor::insert(Term Into, Term Bits, unsigned At) {
  if (!Bits)
    return nullptr;
  uint64_t Mask = maskTrailingOnes<uint64_t>(Bits->width()) << At;
  return Terms.binary(Op::Or, Terms.binary(Op::And, Into, ~Mask),
                      Terms.binary(Op::Shl, Terms.zext(Bits, Width), At));
}

/// The bits from Low to High go to the bottom. If there are none such, the bits
/// up to High are rotated right by Low.
Term Executor::field() {
  bool IsInsert = Opcode.What == AArch64Opcode::InsertField;
  Term Source = input(IsInsert + 1);
  unsigned Low = number(IsInsert + 2);
  unsigned High = number(IsInsert + 3);
  bool IsSigned = Opcode.Operation == Op::SExt;
  // Shifts are spelled as the IR has them.
  if (!IsInsert && High == Width - 1)
    return Terms.binary(IsSigned ? Op::AShr : Op::LShr, Source, Low);
  if (!IsInsert && High + 1 == Low)
    return Terms.binary(Op::Shl, Source, Width - Low);
  Term Bits = High >= Low ? Terms.extract(Source, Low, High - Low + 1)
                          : Terms.trunc(Source, High + 1);
  unsigned At = High >= Low ? 0 : Width - Low;
  return IsInsert ? insert(input(1), Bits, At)
                  : Terms.binary(Op::Shl, extend(Bits, IsSigned, Width), At);
}

Term Executor::select() {
  Term IfTrue = input(1);
  Term IfFalse = input(2);
  if (Opcode.Operation != Op::Constant)
    IfFalse = Terms.binary(Opcode.Operation, IfFalse,
                           Opcode.Operation == Op::Add ? 1 : ~uint64_t(0));
  return Terms.select(armCondition(number(3), S.flags(), Terms), IfTrue,
                      IfFalse);
}

/// Eight bits hold a sign, three bits of exponent and four of fraction.
Term Executor::floatConstant() {
  uint64_t Code = number(1);
  double Size =
      std::ldexp(16 + (Code & 15), static_cast<int>((Code >> 4 & 7) ^ 4) - 7);
  double Value = Code & 128 ? -Size : Size;
  return Terms.constant(Width == 64
                            ? APInt::doubleToBits(Value)
                            : APInt::floatToBits(static_cast<float>(Value)));
}

/// The value of the first operand.
Term Executor::result() {
  switch (Opcode.What) {
  case AArch64Opcode::VectorOr:
    if (MI.getOperand(1).getReg() != MI.getOperand(2).getReg())
      return nullptr;
    [[fallthrough]];
  case AArch64Opcode::Move:
    return input(1, /*OnlyKnown=*/true);
  case AArch64Opcode::Zero:
    return MI.getNumExplicitOperands() > 1 && number(1)
               ? nullptr
               : Terms.constant(Width, 0);
  case AArch64Opcode::FloatConstant:
    return floatConstant();
  case AArch64Opcode::MoveWide: {
    Term Value = MI.getOperand(1).isImm()
                     ? Terms.constant(Width, number(1) << number(2))
                     : nullptr;
    return Opcode.IsNegated ? Terms.bitNot(Value) : Value;
  }
  case AArch64Opcode::InsertWide:
    return MI.getOperand(2).isImm()
               ? insert(input(1), Terms.constant(16, number(2)), number(3))
               : nullptr;
  case AArch64Opcode::Convert:
    return Terms.convert(Opcode.Operation, input(1), Opcode.ResultWidth);
  case AArch64Opcode::Add:
    return add();
  case AArch64Opcode::Logic:
    return logic();
  case AArch64Opcode::Binary: {
    Term A = input(1);
    Term B = input(2);
    if (is_contained({Op::Shl, Op::LShr, Op::AShr}, Opcode.Operation))
      B = Terms.zext(Terms.trunc(B, Log2_32(Width)), Width);
    return Terms.binary(Opcode.Operation, A, B);
  }
  case AArch64Opcode::MultiplyAdd: {
    bool IsSigned = Opcode.Operation == Op::SExt;
    Term A = extend(input(1), IsSigned, Width);
    Term Product = Terms.binary(Op::Mul, A, extend(input(2), IsSigned, Width));
    return Terms.add(input(3), Opcode.IsNegated ? Terms.neg(Product) : Product);
  }
  case AArch64Opcode::Select:
    return select();
  default:
    return field();
  }
}

/// The address whose base is operand \p Base, with any increment applied.
Access Executor::access(unsigned Base) {
  if (Opcode.Form == AArch64Opcode::Indexed) {
    Term Start = input(Base);
    Term Index = extend(input(Base + 1), number(Base + 2), 64);
    return {Terms.add(
        Start, Terms.binary(Op::Mul, Index, number(Base + 3) ? Width / 8 : 1))};
  }
  if (!MI.getOperand(Base + 1).isImm())
    return {symbol(Base + 1, Arm.InPage)};
  return {Terms.add(input(Base), number(Base + 1) * Opcode.Scale),
          Arm.partOf(MI.getOperand(Base).getReg()).Whole};
}

void Executor::load(unsigned First, Access From) {
  if (Term Global = symbol(2, Arm.InPage | Arm.ThroughGOT))
    return output(0, Global);
  // Backwards, so that the first address is the one that was used.
  for (unsigned Index : reverse(seq<unsigned>(Opcode.Count))) {
    Access Part{Terms.add(From.Address, Index * Width / 8), From.Base};
    RegisterPart To = Arm.partOf(MI.getOperand(First + Index).getReg());
    // An instruction has one name for what it finds in memory.
    Term Value = Width < To.Width && Opcode.Count == 1
                     ? S.load(Part, Width)
                     : S.loadKnown(Part, Width);
    if (Value && Value->width() == Width && Width < To.Width)
      Value = extend(Value, Opcode.Operation == Op::SExt, To.Width);
    output(First + Index, Value);
  }
}

void Executor::store(unsigned First, Access To) {
  SmallVector<Term, 2> Values;
  for (unsigned Index : seq<unsigned>(Opcode.Count))
    Values.push_back(Terms.trunc(input(First + Index), Width));
  if (is_contained(Values, nullptr))
    return S.store(To, nullptr, Opcode.Count * Width);
  for (auto [Index, Value] : enumerate(Values))
    S.store({Terms.add(To.Address, Index * Width / 8), To.Base}, Value, Width);
}

/// A load or a store. If it updates its base, that is its first operand.
void Executor::transfer() {
  unsigned First = Opcode.Form >= AArch64Opcode::PreIncrement;
  Access Next = access(First + Opcode.Count);
  Access Now = Next;
  if (Opcode.Form == AArch64Opcode::PostIncrement)
    Now.Address = input(First + Opcode.Count);
  if (Opcode.What == AArch64Opcode::Load)
    load(First, Now);
  else
    store(First, Now);
  if (First)
    output(0, Next.Address);
}

/// An unknown store may hit a slot if one of its registers points to the frame.
void Executor::unknown() {
  if (MI.mayStore() && !MI.isInlineAsm() &&
      any_of(MI.all_uses(), [&](const MachineOperand &Operand) {
        return S.pointsToFrame(Operand.getReg());
      }))
    S.forgetSlots();
}

void Executor::run() {
  // Such an instruction may run in another rounding mode than a debugger's.
  bool IsStrict = MI.getDesc().mayRaiseFPException() &&
                  MI.getMF()->getFunction().hasFnAttribute(Attribute::StrictFP);
  if (IsStrict || !Opcode.What || Opcode.What >= AArch64Opcode::Call) {
    unknown();
  } else if (Opcode.What == AArch64Opcode::FloatCompare) {
    Term A = input(0);
    setFlags(Origin::FloatCompare,
             {A, MI.getNumExplicitOperands() > 1 ? input(1)
                                                 : Terms.constant(Width, 0)});
  } else if (Opcode.What >= AArch64Opcode::Load) {
    transfer();
  } else {
    output(0, result());
  }
  // A tuple of registers, or a scalable vector, is no part of one place.
  for (const MachineOperand &Operand : MI.all_defs())
    if (Arm.partOf(Operand.getReg()).Whole == NoLocation)
      for (MCRegister Part : Arm.TRI.subregs(Operand.getReg()))
        S.clobber(Part);
}

std::unique_ptr<Target> createAArch64Target(const TargetSubtargetInfo &STI) {
  return std::make_unique<AArch64Target>(STI);
}

} // namespace salvor
