//===- X86.cpp - The semantics of x86-64 ----------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Only instructions whose results a debugger could recompute or invert are
// modelled. All others leave opaque values, which is always right.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Analysis/MachineState.h"
#include "CodeGen/Target/Semantics.h"
#include "CodeGen/Target/X86/X86Opcodes.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;

namespace salvor {
namespace {

/// The general registers by DWARF number, which is also their place.
enum : MachineLocation {
  RAX,
  RDX,
  RCX,
  RBX,
  RSI,
  RDI,
  RBP,
  RSP,
  R8,
  R9,
  XMM0 = 16
};

constexpr MachineLocation IntegerArguments[] = {RDI, RSI, RDX, RCX, R8, R9};
constexpr unsigned NumVectorArguments = 8;
/// Base, scale, index, displacement and segment.
constexpr unsigned NumAddressOperands = 5;

class X86Target final : public Target {
public:
  explicit X86Target(const TargetSubtargetInfo &STI);

  void execute(const MachineInstr &MI, State &S) override;
  Term callee(const MachineInstr &MI, State &S) override;
  bool hidesCall(const MachineInstr &MI) override {
    return decode(MI).What == X86Opcode::HiddenCall;
  }
  Term branchCondition(const MachineInstr &MI, Term Flags, Term Tested,
                       TermContext &Terms) override;
  SmallVector<ArgumentPlace> argumentPlaces(const Function &F) const override;
  MachineLocation resultPlace(const Type &Ty) const override;

private:
  friend class Executor;

  struct Decoded : X86Opcode {
    /// The index of the first operand of the address, or -1.
    int AddressOperand;
  };

  const Decoded &decode(const MachineInstr &MI);
  MCRegister whole(MachineLocation P) const { return Registers[P].Register; }

  const TargetInstrInfo &TII;
  DenseMap<unsigned, Decoded> Opcodes;
  MCRegister InstructionPointer;
  unsigned ThroughGOT = 0;
};

/// Applies one instruction to a state.
class Executor {
public:
  Executor(X86Target &X86, const MachineInstr &MI, State &S)
      : X86(X86), Opcode(X86.decode(MI)), MI(MI), S(S), Terms(S.terms()) {}

  void run();
  Term callee();

private:
  Term immediate(const MachineOperand &Operand);
  Access access();
  Term addressInGOT();
  Term input(unsigned Index, bool OnlyKnown = false);
  Term lastInput();
  unsigned numInputs() const;
  void output(Term Value);
  void writeRegister(MCRegister Register, Term Value);
  void setFlags(Origin Kind, ArrayRef<Term> Operands);
  Term condition();
  void move();
  void binary();
  void shift();
  void divide();
  void moveStack(int64_t Distance);
  void unknownStore();

  X86Target &X86;
  X86Target::Decoded Opcode;
  const MachineInstr &MI;
  State &S;
  TermContext &Terms;
};

} // namespace

X86Target::X86Target(const TargetSubtargetInfo &STI)
    : TII(*STI.getInstrInfo()) {
  const TargetRegisterInfo &TRI = *STI.getRegisterInfo();
  auto Named = [&](unsigned Dwarf) { return *TRI.getLLVMRegNum(Dwarf, false); };
  Parts.resize(TRI.getNumRegs());
  for (MachineLocation P : seq<MachineLocation>(48)) {
    unsigned Dwarf = P < XMM0 ? P : (P < XMM0 + 16 ? P + 1 : P + 35);
    MCRegister Register = Named(Dwarf);
    for (MCRegAliasIterator It(Register, &TRI, true); It.isValid(); ++It) {
      MCRegister Alias = *It;
      if (TRI.isArtificial(Alias))
        continue;
      unsigned Index = TRI.getSubRegIndex(Register, Alias);
      uint16_t Width = Index ? TRI.getSubRegIdxSize(Index) : 64;
      if (P >= XMM0)
        Width = 128 << (TRI.getName(Alias)[0] - 'X');
      if (Width == 128)
        Register = Alias;
      Parts[Alias.id()] = {
          P, static_cast<uint16_t>(Index ? TRI.getSubRegIdxOffset(Index) : 0),
          Width};
    }
    Registers.push_back({Register, Dwarf, P < XMM0 ? 64U : 128U});
  }
  StackPointer = RSP;
  InstructionPointer = TRI.getProgramCounter();
  for (unsigned Register : seq(1U, TRI.getNumRegs()))
    if (StringRef(TRI.getName(Register)) == "EFLAGS")
      FlagsRegister = Register;
  for (MachineLocation P : IntegerArguments)
    ArgumentPlaces |= uint64_t(1) << P;
  ArgumentPlaces |= maskTrailingOnes<uint64_t>(NumVectorArguments) << XMM0;
  for (auto [Flag, Name] : TII.getSerializableDirectMachineOperandTargetFlags())
    if (StringRef(Name) == "x86-gotpcrel")
      ThroughGOT = Flag;
}

const X86Target::Decoded &X86Target::decode(const MachineInstr &MI) {
  auto [It, IsNew] = Opcodes.try_emplace(MI.getOpcode());
  if (IsNew) {
    X86Opcode Opcode = decodeX86Opcode(TII.getName(MI.getOpcode()));
    ArrayRef<MCOperandInfo> Operands = MI.getDesc().operands();
    auto IsMemory = [](const MCOperandInfo &Info) {
      return Info.OperandType == MCOI::OPERAND_MEMORY;
    };
    int First = -1;
    if (Opcode.What == X86Opcode::Address)
      First = 1;
    else if (count_if(Operands, IsMemory) == NumAddressOperands)
      First = static_cast<int>(find_if(Operands, IsMemory) - Operands.begin());
    It->second = {Opcode, First};
  }
  return It->second;
}

/// Evaluates a condition code, in the order of its encoding.
static Term conditionOf(unsigned Code, Term Flags, TermContext &Terms) {
  using C = CmpInst;
  constexpr C::Predicate No = C::BAD_ICMP_PREDICATE;
  // Overflow, below, equal, below or equal, sign, parity, less, less or equal.
  static constexpr Condition All[] = {{No, No},
                                      {C::ICMP_ULT, C::FCMP_ULT},
                                      {C::ICMP_EQ, C::FCMP_UEQ},
                                      {C::ICMP_ULE, C::FCMP_ULE},
                                      {No, No, true},
                                      {No, C::FCMP_UNO},
                                      {C::ICMP_SLT, No},
                                      {C::ICMP_SLE, No}};
  Term Holds = Code < 16 ? All[Code / 2].on(Flags, Terms) : nullptr;
  return Code % 2 ? Terms.bitNot(Holds) : Holds;
}

Term X86Target::branchCondition(const MachineInstr &MI, Term Flags, Term,
                                TermContext &Terms) {
  if (decode(MI).What != X86Opcode::JumpIf)
    return nullptr;
  return conditionOf(MI.getOperand(1).getImm(), Flags, Terms);
}

SmallVector<ArgumentPlace> X86Target::argumentPlaces(const Function &F) const {
  // The interrupt frame takes the place of a return address, or follows the
  // error code. See MachineLocations::hasUndescribedPush().
  if (F.getCallingConv() == CallingConv::X86_INTR)
    return F.arg_size() == 2
               ? SmallVector<ArgumentPlace>{{NoLocation, 8}, {NoLocation, 0}}
               : SmallVector<ArgumentPlace>{{NoLocation, -8}};
  SmallVector<ArgumentPlace> Result;
  if (!is_contained({CallingConv::C, CallingConv::Fast}, F.getCallingConv()) ||
      F.getFnAttribute("use-soft-float").getValueAsBool())
    return Result;
  unsigned Integers = 0;
  unsigned Floats = 0;
  int64_t Offset = 0;
  for (const Argument &A : F.args()) {
    MachineLocation Class = resultPlace(*A.getType());
    if (Class == NoLocation || hasRegisterOfItsOwn(A))
      break;
    if (A.hasByValAttr()) {
      Offset =
          alignTo(Offset, std::max(A.getParamAlign().valueOrOne(), Align(8)));
      Result.push_back({NoLocation, Offset});
      Offset += alignTo(A.getPassPointeeByValueCopySize(F.getDataLayout()), 8);
    } else if (Class == RAX && Integers < std::size(IntegerArguments)) {
      Result.push_back({IntegerArguments[Integers++]});
    } else if (Class == XMM0 && Floats < NumVectorArguments) {
      Result.push_back({XMM0 + Floats++});
    } else {
      Result.push_back({NoLocation, std::exchange(Offset, Offset + 8)});
    }
  }
  return Result;
}

MachineLocation X86Target::resultPlace(const Type &Ty) const {
  if (Ty.isFloatTy() || Ty.isDoubleTy())
    return XMM0;
  return isWord(Ty) ? RAX : NoLocation;
}

void X86Target::execute(const MachineInstr &MI, State &S) {
  Executor(*this, MI, S).run();
}

Term X86Target::callee(const MachineInstr &MI, State &S) {
  return Executor(*this, MI, S).callee();
}

/// A 64-bit constant or address.
Term Executor::immediate(const MachineOperand &Operand) {
  if (Operand.isImm())
    return Terms.constant(64, Operand.getImm());
  return Operand.getTargetFlags() ? nullptr : addressOf(Operand, Terms);
}

Access Executor::access() {
  const MachineOperand *Parts = &MI.getOperand(Opcode.AddressOperand);
  if (!Parts[0].isReg() || !Parts[2].isReg() || Parts[4].getReg())
    return {};
  MCRegister Base = Parts[0].getReg();
  MCRegister Index = Parts[2].getReg();
  // A 32-bit lea reads only the low halves, which is all that may be known.
  unsigned Width = Opcode.What == X86Opcode::Address ? Opcode.Width : 64;
  auto Read = [&](MCRegister R) {
    return X86.partOf(R).Whole < XMM0 ? Terms.trunc(S.read(R), Width) : nullptr;
  };
  Access Result{Terms.trunc(immediate(Parts[3]), Width)};
  if (Base && Base != X86.InstructionPointer)
    Result.Address = Terms.add(Read(Base), Result.Address);
  if (Index)
    Result.Address = Terms.add(
        Result.Address, Terms.binary(Op::Mul, Read(Index), Parts[1].getImm()));
  else
    Result.Base = X86.partOf(Base).Whole;
  return Result;
}

/// The global whose address the instruction loads from the offset table.
Term Executor::addressInGOT() {
  if (Opcode.AddressOperand < 0)
    return nullptr;
  const MachineOperand &Slot = MI.getOperand(Opcode.AddressOperand + 3);
  return Slot.isGlobal() && Slot.getTargetFlags() == X86.ThroughGOT
             ? addressOf(Slot, Terms)
             : nullptr;
}

Term Executor::callee() {
  const MachineOperand &First = MI.getOperand(0);
  if (First.isGlobal())
    return addressOf(First, Terms);
  if (Opcode.AddressOperand < 0)
    return First.isReg() ? S.contentOf(First.getReg()) : nullptr;
  Term Global = addressInGOT();
  return Global ? Global : S.loadKnown(access(), 64);
}

/// The operands after the results, of which an address counts as one.
unsigned Executor::numInputs() const {
  return MI.getDesc().getNumOperands() - MI.getDesc().getNumDefs() -
         (Opcode.AddressOperand < 0 ? 0 : NumAddressOperands - 1);
}

Term Executor::input(unsigned Index, bool OnlyKnown) {
  auto Number = static_cast<int>(MI.getDesc().getNumDefs() + Index);
  if (Number == Opcode.AddressOperand)
    return OnlyKnown ? S.loadKnown(access(), Opcode.Width)
                     : S.load(access(), Opcode.Width);
  if (Opcode.AddressOperand >= 0 && Number > Opcode.AddressOperand)
    Number += NumAddressOperands - 1;
  const MachineOperand &Operand = MI.getOperand(Number);
  if (!Operand.isReg())
    return Terms.trunc(immediate(Operand), Opcode.Width);
  Term Known = S.readKnown(Operand.getReg());
  if (Known && Known->width() < Opcode.Width)
    return OnlyKnown ? Known
                     : Terms.trunc(S.read(Operand.getReg()), Opcode.Width);
  return Terms.trunc(Known, Opcode.Width);
}

Term Executor::lastInput() { return input(numInputs() - 1); }

void Executor::writeRegister(MCRegister Register, Term Value) {
  auto [P, Offset, Width] = X86.partOf(Register);
  if (!Value || Offset)
    return;
  if (P < XMM0 && Value->width() == Width && Width == 32) {
    Value = Terms.zext(Value, 64);
  } else if (P < XMM0 && Value->width() == Width && Width < 32) {
    // xor eax, eax; sete al
    Term Old = S.contentOf(Register);
    if (Old && Old->width() == 64 && !(Old->possibleBits() >> Width))
      Value = Terms.zext(Value, 64);
  }
  S.write(Register, Value);
}

void Executor::output(Term Value) {
  if (MI.getDesc().getNumDefs())
    writeRegister(MI.getOperand(0).getReg(), Value);
  else if (Opcode.AddressOperand >= 0)
    S.store(access(), Value, Opcode.Width);
}

void Executor::setFlags(Origin Kind, ArrayRef<Term> Operands) {
  S.setFlags(makeAnchor(Terms, Kind, 1, 0, 0, Operands));
}

Term Executor::condition() {
  return conditionOf(MI.getOperand(MI.getDesc().getNumOperands() - 1).getImm(),
                     S.flags(), Terms);
}

void Executor::move() {
  if (numInputs() == 0 || numInputs() + MI.getDesc().getNumDefs() != 2)
    return unknownStore();
  const MachineOperand &Source =
      MI.getOperand(MI.getDesc().getNumOperands() - 1);
  if (Term Global = Opcode.Width == 64 ? addressInGOT() : nullptr)
    return output(Global);
  // The linker makes sure that the address fits.
  if (Source.isGlobal() && Opcode.AddressOperand < 0 && Opcode.Width == 32)
    return S.write(MI.getOperand(0).getReg(), immediate(Source));
  output(input(numInputs() - 1, /*OnlyKnown=*/true));
}

void Executor::binary() {
  Op O = Opcode.Operation;
  Term A = input(numInputs() - 2);
  Term Result = Terms.binary(O, A, lastInput());
  if (O == Op::Add)
    setFlags(Origin::SignAndZero, Result);
  else if (O >= Op::And && O <= Op::Xor && Opcode.Width <= 64)
    setFlags(Origin::Compare, {Result, Terms.constant(Opcode.Width, 0)});
  output(Result);
}

void Executor::shift() {
  unsigned Width = Opcode.Width;
  Term A = input(0);
  Term Count = Terms.constant(Width, 1);
  if (numInputs() == 2)
    Count = lastInput();
  else if (!MI.getDesc().implicit_uses().empty())
    Count = S.read(X86.whole(RCX));
  Count = Terms.zext(Terms.trunc(Count, Width == 64 ? 6 : 5), Width);
  bool IsFixed = Count && Count->is(Op::Constant);
  // The count of a narrow shift can exceed the width.
  if (!IsFixed && (Width < 32 || Opcode.Operation == Op::Or))
    return output(nullptr);
  if (Opcode.Operation != Op::Or)
    return output(Terms.binary(Opcode.Operation, A, Count));
  Term High = Terms.binary(Op::Shl, A, Count);
  output(Terms.binary(Op::Or, High,
                      Terms.binary(Op::LShr, A, Width - Count->payload())));
}

void Executor::divide() {
  unsigned Width = Opcode.Width;
  if (Width < 32)
    return;
  S.keepMemory();
  Term Divisor = input(0);
  Term Low = Terms.trunc(S.read(X86.whole(RAX)), Width);
  Term High = Terms.trunc(S.read(X86.whole(RDX)), Width);
  bool IsSigned = Opcode.Operation == Op::SDiv;
  if (High != (IsSigned ? Terms.binary(Op::AShr, Low, Width - 1)
                        : Terms.constant(Width, 0)))
    return;
  auto Apply = [&](Op O) {
    return Terms.zext(Terms.binary(O, Low, Divisor), 64);
  };
  S.write(X86.whole(RAX), Apply(Opcode.Operation));
  S.write(X86.whole(RDX), Apply(IsSigned ? Op::SRem : Op::URem));
}

/// What is pushed lies below every object of the frame.
void Executor::moveStack(int64_t Distance) {
  MCRegister Pointer = X86.whole(RSP);
  S.write(Pointer, Terms.add(S.read(Pointer), Distance));
  S.keepMemory();
}

void Executor::unknownStore() {
  if (!MI.mayStore() || Opcode.AddressOperand < 0)
    return;
  // Without a size, all the bytes that one operand can cover are suspect.
  unsigned Width = 512;
  if (!MI.memoperands_empty()) {
    LocationSize Size = MI.memoperands().back()->getSize();
    if (!Size.isPrecise() || Size.isScalable() || Size.getValue() > 64)
      return;
    Width = 8 * Size.getValue();
  }
  S.store(access(), nullptr, Width);
}

void Executor::run() {
  // Such an instruction may run in another rounding mode than a debugger's.
  if (MI.getDesc().mayRaiseFPException() &&
      MI.getMF()->getFunction().hasFnAttribute(Attribute::StrictFP))
    return unknownStore();
  unsigned Width = Opcode.Width;
  switch (Opcode.What) {
  case X86Opcode::Move:
    return move();
  case X86Opcode::Convert:
    return output(
        Terms.convert(Opcode.Operation, lastInput(), Opcode.ResultWidth));
  case X86Opcode::Address:
    return output(access().Address);
  case X86Opcode::Binary:
    return binary();
  case X86Opcode::Subtract:
  case X86Opcode::Compare:
  case X86Opcode::FloatCompare: {
    Term A = input(0);
    Term B = input(1);
    setFlags(Opcode.What == X86Opcode::FloatCompare ? Origin::FloatCompare
                                                    : Origin::Compare,
             {A, B});
    if (Opcode.What == X86Opcode::Subtract)
      output(Terms.sub(A, B));
    return;
  }
  case X86Opcode::Test: {
    Term A = input(0);
    return setFlags(Origin::Compare, {Terms.binary(Op::And, A, input(1)),
                                      Terms.constant(Width, 0)});
  }
  case X86Opcode::Increment:
  case X86Opcode::Decrement:
  case X86Opcode::Negate: {
    Term Result =
        Opcode.What == X86Opcode::Negate
            ? Terms.neg(input(0))
            : Terms.add(input(0), Opcode.What == X86Opcode::Increment ? 1 : -1);
    setFlags(Origin::SignAndZero, Result);
    return output(Result);
  }
  case X86Opcode::Not:
    return output(Terms.bitNot(input(0)));
  case X86Opcode::Shift:
    return shift();
  case X86Opcode::Divide:
    return divide();
  case X86Opcode::SpreadSign: {
    Term Low = Terms.trunc(S.read(X86.whole(RAX)), Width);
    S.keep(X86.whole(RAX));
    return S.write(X86.whole(RDX),
                   Terms.zext(Terms.binary(Op::AShr, Low, Width - 1), 64));
  }
  case X86Opcode::SetIf:
    return output(Terms.zext(condition(), 8));
  case X86Opcode::MoveIf: {
    Term Kept = input(0);
    Term Taken = input(1);
    return output(Terms.select(condition(), Taken, Kept));
  }
  case X86Opcode::Push:
    return moveStack(-static_cast<int64_t>(Width / 8));
  case X86Opcode::Pop:
    return moveStack(Width / 8);
  case X86Opcode::ZeroUpper:
    S.keepMemory();
    for (MachineLocation P : seq<MachineLocation>(XMM0, XMM0 + 16)) {
      S.keep(X86.whole(P));
      S.write(X86.whole(P), Terms.trunc(S.contentOf(X86.whole(P)), 128));
    }
    return;
  default:
    return unknownStore();
  }
}

std::unique_ptr<Target> createX86Target(const TargetSubtargetInfo &STI) {
  return std::make_unique<X86Target>(STI);
}

} // namespace salvor
