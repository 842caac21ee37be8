//===- Interpreter.cpp - A strict DWARF evaluator -------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dwarf/Interpreter.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/Support/DataExtractor.h"
#include <cmath>

using namespace llvm;
using namespace llvm::dwarf;

namespace salvor {
namespace {

constexpr uint64_t FrameAddress = 0x7ffc12345670;
constexpr uint64_t GlobalAddress = 0x55aa00004010;
constexpr unsigned StackPointer = 7, ProgramCounter = 16;
constexpr unsigned MaxSteps = 200000;

struct Entry {
  /// None for the generic type.
  std::optional<SharedEntry> Type;
  uint64_t Integer = 0;
  double Real = 0;

  bool isReal() const { return Type && isFloatType(*Type); }
};

/// A position in an expression.
struct Cursor {
  const DwarfExpression &Code;
  DataExtractor Bytes{Code.Bytes, /*IsLittleEndian=*/true, 8};
  uint64_t At = 0;

  uint8_t byte() { return Bytes.getU8(&At); }
  uint64_t unsignedOperand() { return Bytes.getULEB128(&At); }
  int64_t signedOperand() { return Bytes.getSLEB128(&At); }
  const DwarfExpression::Fixup *fixup() {
    for (const DwarfExpression::Fixup &F : Code.Fixups)
      if (F.Offset == At) {
        At += F.size();
        return &F;
      }
    return nullptr;
  }
};

class Interpreter {
public:
  Interpreter(const Machine &State, unsigned Width)
      : Result{APInt(Width, 0), APInt(Width, 0), ""}, State(State) {}

  void run(const DwarfExpression &Code);
  void endPiece(unsigned Width, unsigned Offset);
  Entry pop();
  uint64_t popGeneric();
  void check(bool Holds, const char *Error) {
    if (!Holds && Result.Error.empty())
      Result.Error = Error;
  }

  Reading Result;
  SmallVector<Entry> Stack;
  /// The number of bits that pieces have described.
  std::optional<unsigned> Described;
  /// The bits of a register or an implicit location.
  std::optional<APInt> Contents;

private:
  bool stepLeaf(uint8_t Operation, Cursor &C);
  bool stepStack(uint8_t Operation, Cursor &C);
  bool stepLocation(uint8_t Operation, Cursor &C);
  void step(uint8_t Operation, Cursor &C);
  void call(SharedEntry Procedure);
  void pushEntryValue(unsigned Number);
  void convert(std::optional<SharedEntry> Type);
  void combine(uint8_t Operation);
  void combineReals(uint8_t Operation, Entry A, Entry B);
  uint64_t combineIntegers(uint8_t Operation, uint64_t A, uint64_t B);
  void push(uint64_t Value) { Stack.push_back({std::nullopt, Value}); }
  void pushReal(SharedEntry Type, double Value) {
    Stack.push_back(
        {Type, 0, Type == SharedEntry::Float ? float(Value) : Value});
  }
  APInt read(const std::map<unsigned, APInt> &File, unsigned Number);
  APInt load(uint64_t Address, unsigned Bytes);

  const Machine &State;
  unsigned Steps = 0;
  /// The frame in which operations are evaluated, from the innermost up.
  unsigned Frame = 0;
};

} // namespace

Entry Interpreter::pop() {
  check(!Stack.empty(), "the stack is empty");
  return Stack.empty() ? Entry() : Stack.pop_back_val();
}

uint64_t Interpreter::popGeneric() {
  Entry Top = pop();
  check(!Top.Type, "an entry is typed");
  return Top.Integer;
}

APInt Interpreter::read(const std::map<unsigned, APInt> &File,
                        unsigned Number) {
  check(File.contains(Number), "a register holds nothing");
  return File.contains(Number) ? File.at(Number) : APInt(64, 0);
}

APInt Interpreter::load(uint64_t Address, unsigned Bytes) {
  APInt Bits(8 * Bytes, 0);
  for (unsigned Index = 0; Index < Bytes; ++Index, ++Address) {
    uint64_t InData = Address - GlobalAddress;
    uint8_t Byte = 0;
    if (InData < 8)
      Byte = GlobalAddress >> (8 * InData);
    else if (InData < State.Data.size())
      Byte = State.Data[InData];
    else if (Address - FrameAddress < State.Stack.size())
      Byte = State.Stack[Address - FrameAddress];
    else
      check(false, "memory holds nothing");
    Bits.insertBits(Byte, 8 * Index, 8);
  }
  return Bits;
}

void Interpreter::endPiece(unsigned Width, unsigned Offset) {
  unsigned Start = Described.value_or(0);
  Described = Start + Width;
  if (!Contents && !Stack.empty())
    Contents = load(popGeneric(), divideCeil(Offset + Width, 8));
  check(Stack.empty(), "entries are left over");
  check(Described <= Result.Bits.getBitWidth(), "pieces are too long");
  if (Contents && Contents->isZero() && !Offset && Width > 64)
    Contents = APInt::getZero(Width);
  check(!Contents || Offset + Width <= Contents->getBitWidth(),
        "a value is too short");
  if (!Result.Error.empty())
    return;
  if (Contents)
    Result.Bits.insertBits(Contents->extractBits(Width, Offset), Start);
  else
    Result.Lost.setBits(Start, Start + Width);
  Contents.reset();
}

void Interpreter::convert(std::optional<SharedEntry> Type) {
  Entry Old = pop();
  Entry New{Type, Old.Integer};
  if (New.isReal() && Old.isReal())
    return pushReal(*Type, Old.Real);
  if (New.isReal()) {
    // This holds any 64-bit integer, so the value is rounded only once.
    long double Exact = Old.Type ? static_cast<long double>(Old.Integer)
                                 : static_cast<int64_t>(Old.Integer);
    return pushReal(*Type,
                    Type == SharedEntry::Float ? float(Exact) : double(Exact));
  }
  if (Old.isReal()) {
    bool Fits = Old.Real >= -0x1p63 && Old.Real < 0x1p63;
    check(Fits, "a float does not fit");
    New.Integer = Fits ? static_cast<int64_t>(Old.Real) : 0;
  }
  Stack.push_back(New);
}

uint64_t Interpreter::combineIntegers(uint8_t Operation, uint64_t A,
                                      uint64_t B) {
  bool Shifts = Operation >= DW_OP_shl && Operation <= DW_OP_shra;
  check(!Shifts || B < 64, "a shift is too long");
  check(B || (Operation != DW_OP_div && Operation != DW_OP_mod),
        "division by zero");
  check(Operation != DW_OP_div || A != uint64_t(1) << 63 || ~B,
        "a division overflows");
  if (!Result.Error.empty())
    return 0;
  switch (Operation) {
  case DW_OP_plus:
    return A + B;
  case DW_OP_minus:
    return A - B;
  case DW_OP_mul:
    return A * B;
  case DW_OP_div:
    return int64_t(A) / int64_t(B);
  case DW_OP_mod:
    return A % B;
  case DW_OP_and:
    return A & B;
  case DW_OP_or:
    return A | B;
  case DW_OP_xor:
    return A ^ B;
  case DW_OP_shl:
    return A << B;
  case DW_OP_shr:
    return A >> B;
  case DW_OP_shra:
    return int64_t(A) >> B;
  default:
    check(false, "an operation is unknown");
    return 0;
  }
}

/// A double has enough digits that rounding twice gives the right float.
void Interpreter::combineReals(uint8_t Operation, Entry A, Entry B) {
  if (Operation == DW_OP_plus)
    pushReal(*A.Type, A.Real + B.Real);
  else if (Operation == DW_OP_minus)
    pushReal(*A.Type, A.Real - B.Real);
  else if (Operation == DW_OP_mul)
    pushReal(*A.Type, A.Real * B.Real);
  else if (Operation == DW_OP_div)
    pushReal(*A.Type, A.Real / B.Real);
  else
    check(false, "an operation needs integers");
}

void Interpreter::combine(uint8_t Operation) {
  Entry B = pop();
  Entry A = pop();
  check(A.Type == B.Type, "types are mixed");
  if (Operation >= DW_OP_eq && Operation <= DW_OP_ne) {
    std::partial_ordering Order = int64_t(A.Integer) <=> int64_t(B.Integer);
    if (A.Type)
      Order = A.isReal() ? A.Real <=> B.Real : A.Integer <=> B.Integer;
    bool Holds[] = {is_eq(Order),   is_gteq(Order), is_gt(Order),
                    is_lteq(Order), is_lt(Order),   is_neq(Order)};
    return push(Holds[Operation - DW_OP_eq]);
  }
  if (A.isReal())
    return combineReals(Operation, A, B);
  check(!A.Type, "lldb ignores the type in integer arithmetic");
  push(combineIntegers(Operation, A.Integer, B.Integer));
}

/// Like gdb, this evaluates the call site's argument one frame up, even if that
/// is not yet the caller's.
void Interpreter::pushEntryValue(unsigned Number) {
  if (Number == NoRegister && !Stack.empty() && Stack.back().isReal())
    Result.RejectedFloat = Stack.back().Real;
  check(Number != NoRegister, Unavailable);
  if (Number == RelayRegister) {
    ++Frame;
    call(SharedEntry::Relay);
    --Frame;
    return;
  }
  check(Frame == State.InlinedFrames, "an argument is read in the wrong frame");
  push(read(State.EntryValues, Number).getRawData()[0]);
}

bool Interpreter::stepLeaf(uint8_t Operation, Cursor &C) {
  auto Low = [](const APInt &Bits) { return Bits.getRawData()[0]; };
  if (Operation >= DW_OP_lit0 && Operation <= DW_OP_lit31) {
    push(Operation - DW_OP_lit0);
  } else if (Operation >= DW_OP_const1u && Operation <= DW_OP_const8s) {
    unsigned Form = Operation - DW_OP_const1u;
    push(Form % 2 ? C.Bytes.getSigned(&C.At, 1 << (Form / 2))
                  : C.Bytes.getUnsigned(&C.At, 1 << (Form / 2)));
  } else if (Operation == DW_OP_constu) {
    push(C.unsignedOperand());
  } else if (Operation == DW_OP_consts) {
    push(C.signedOperand());
  } else if (Operation == DW_OP_addr) {
    check(C.fixup(), "an address has no fixup");
    push(GlobalAddress);
  } else if (Operation == DW_OP_fbreg) {
    push(FrameAddress + C.signedOperand());
  } else if (Operation == DW_OP_bregx ||
             (Operation >= DW_OP_breg0 && Operation <= DW_OP_breg31)) {
    unsigned Number = Operation == DW_OP_bregx ? C.unsignedOperand()
                                               : Operation - DW_OP_breg0;
    bool IsInCaller = Frame > State.InlinedFrames;
    uint64_t Base =
        Number == StackPointer     ? FrameAddress - (IsInCaller ? 0 : 64)
        : Number == ProgramCounter ? (IsInCaller ? 0x401234 : 0x402345)
                                   : Low(read(State.Registers, Number));
    push(Base + C.signedOperand());
  } else if (Operation == DW_OP_entry_value) {
    uint64_t End = C.unsignedOperand();
    End += C.At;
    uint8_t Inner = C.byte();
    pushEntryValue(Inner == DW_OP_regx ? C.unsignedOperand()
                                       : Inner - DW_OP_reg0);
    check(C.At == End, "an entry value has the wrong length");
  } else if (Operation == DW_OP_regval_type) {
    APInt Whole = read(State.Registers, C.unsignedOperand());
    uint64_t Bits = Low(Whole);
    SharedEntry Type = C.fixup()->Entry;
    if (!isFloatType(Type)) {
      check(C.byte() == DW_OP_stack_value, "a wide register is computed with");
      Contents = Whole.zextOrTrunc(getTypeWidth(Type));
      return true;
    }
    pushReal(Type, Type == SharedEntry::Float ? bit_cast<float>(uint32_t(Bits))
                                              : bit_cast<double>(Bits));
  } else {
    return false;
  }
  return true;
}

bool Interpreter::stepStack(uint8_t Operation, Cursor &C) {
  if (Operation < DW_OP_dup || Operation > DW_OP_rot)
    return false;
  // The deepest entry that each operation reaches, in order of their codes.
  static constexpr unsigned Depths[] = {0, 0, 1, 0, 1, 2};
  unsigned Depth =
      Operation == DW_OP_pick ? C.byte() : Depths[Operation - DW_OP_dup];
  if (Depth >= Stack.size())
    check(false, "the stack is too shallow");
  else if (Operation == DW_OP_drop)
    pop();
  else if (Operation == DW_OP_swap || Operation == DW_OP_rot)
    std::rotate(Stack.end() - 1 - Depth, Stack.end() - 1, Stack.end());
  else
    Stack.push_back(Stack[Stack.size() - 1 - Depth]);
  return true;
}

bool Interpreter::stepLocation(uint8_t Operation, Cursor &C) {
  if (Operation == DW_OP_piece)
    return endPiece(8 * C.unsignedOperand(), 0), true;
  if (Operation == DW_OP_bit_piece) {
    unsigned Width = C.unsignedOperand();
    return endPiece(Width, C.unsignedOperand()), true;
  }
  check(!Contents, "a location is followed by more than a piece");
  if (Operation >= DW_OP_reg0 && Operation <= DW_OP_reg31) {
    Contents = read(State.Registers, Operation - DW_OP_reg0);
  } else if (Operation == DW_OP_regx) {
    Contents = read(State.Registers, C.unsignedOperand());
  } else if (Operation == DW_OP_implicit_value) {
    Contents = APInt(8 * C.unsignedOperand(), 0);
    for (unsigned Bit = 0; Bit < Contents->getBitWidth(); Bit += 8)
      Contents->insertBits(C.byte(), Bit, 8);
  } else if (Operation == DW_OP_stack_value) {
    Entry Top = pop();
    check(!std::isnan(Top.Real), "a NaN has an arbitrary payload");
    Contents = !Top.isReal()                    ? APInt(64, Top.Integer)
               : Top.Type == SharedEntry::Float ? APInt::floatToBits(Top.Real)
                                                : APInt::doubleToBits(Top.Real);
  } else {
    return false;
  }
  return true;
}

void Interpreter::call(SharedEntry Procedure) {
  check(!isBaseType(Procedure), "a type is called");
  run(procedureBody(Procedure));
}

void Interpreter::step(uint8_t Operation, Cursor &C) {
  switch (Operation) {
  case DW_OP_nop:
    return;
  case DW_OP_deref:
  case DW_OP_deref_size: {
    unsigned Bytes = Operation == DW_OP_deref ? 8 : C.byte();
    check(Bytes <= 8, "a read is too long");
    return push(load(popGeneric(), Bytes).getRawData()[0]);
  }
  case DW_OP_plus_uconst:
    return push(popGeneric() + C.unsignedOperand());
  case DW_OP_neg:
    return push(-popGeneric());
  case DW_OP_not:
    return push(~popGeneric());
  case DW_OP_abs: {
    // Like gdb, this leaves a negative zero as it is.
    Entry Top = pop();
    check(Top.isReal(), "only floats need this operation");
    Top.Real = Top.Real < 0 ? -Top.Real : Top.Real;
    return Stack.push_back(Top);
  }
  case DW_OP_skip:
  case DW_OP_bra: {
    int64_t Distance = C.Bytes.getSigned(&C.At, 2);
    if (Operation == DW_OP_skip || popGeneric())
      C.At += Distance;
    return;
  }
  case DW_OP_call2:
    return call(C.fixup()->Entry);
  case DW_OP_convert:
    if (const DwarfExpression::Fixup *Type = C.fixup())
      return convert(Type->Entry);
    check(!C.byte(), "a type has no fixup");
    return convert(std::nullopt);
  default:
    combine(Operation);
  }
}

void Interpreter::run(const DwarfExpression &Code) {
  Cursor C{Code};
  while (C.At < Code.Bytes.size() && Result.Error.empty()) {
    check(++Steps < MaxSteps, "there are too many steps");
    uint8_t Operation = C.byte();
    if (!stepLocation(Operation, C) && !stepLeaf(Operation, C) &&
        !stepStack(Operation, C))
      step(Operation, C);
  }
  check(C.At == Code.Bytes.size(), "a jump leaves the expression");
}

Reading readLocation(const DwarfExpression &Location, unsigned Width,
                     const Machine &State) {
  Interpreter I(State, Width);
  I.run(Location);
  if (!I.Described)
    I.endPiece(Width, 0);
  I.check(I.Described == Width && !I.Contents && I.Stack.empty(),
          "pieces are missing");
  return I.Result;
}

Reading readValue(const DwarfExpression &Value, const Machine &State) {
  Interpreter I(State, 64);
  I.run(Value);
  I.Result.Bits = I.popGeneric();
  I.check(I.Stack.empty() && !I.Contents && !I.Described,
          "this is not one value");
  return I.Result;
}

} // namespace salvor
