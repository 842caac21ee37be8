//===- Procedures.cpp - DWARF procedures that expressions share -----------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dwarf/Assembler.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace salvor {

/// Replaces the bits of a float by its value, sign * mantissa * 2^exponent.
/// Every step is exact. A NaN loses its sign and its payload.
static void emitBitsToFloat(Assembler &Out, SharedEntry Type,
                            unsigned ExponentBits, unsigned MantissaBits) {
  auto MaxExponent = maskTrailingOnes<uint64_t>(ExponentBits);
  // bits -> sign bits
  Out.emit(DW_OP_lit1, DW_OP_over);
  Out.with(ExponentBits + MantissaBits, DW_OP_shr);
  Out.emit(DW_OP_lit2, DW_OP_mul, DW_OP_minus);
  Out.withEntry(DW_OP_convert, Type);
  Out.emit(DW_OP_swap);
  // -> sign exponent fraction
  Out.emit(DW_OP_dup);
  Out.with(MantissaBits, DW_OP_shr);
  Out.with(MaxExponent, DW_OP_and);
  Out.emit(DW_OP_swap);
  Out.with(maskTrailingOnes<uint64_t>(MantissaBits), DW_OP_and);
  Out.emit(DW_OP_over);
  Out.with(MaxExponent, DW_OP_ne);
  Out.emit(DW_OP_over, DW_OP_lit0, DW_OP_eq, DW_OP_or);
  unsigned ToNumber = Out.jump(DW_OP_bra);
  // -> (sign - sign) / (sign - sign)
  Out.emit(DW_OP_drop, DW_OP_drop, DW_OP_dup, DW_OP_minus, DW_OP_dup,
           DW_OP_div);
  unsigned ToEnd = Out.jump(DW_OP_skip);
  Out.land(ToNumber);
  // -> sign exponent mantissa
  Out.emit(DW_OP_over, DW_OP_lit0, DW_OP_ne);
  Out.with(MantissaBits, DW_OP_shl);
  Out.emit(DW_OP_or);
  Out.withEntry(DW_OP_convert, Type);
  // -> value power
  Out.emit(DW_OP_swap, DW_OP_dup, DW_OP_lit0, DW_OP_eq, DW_OP_plus);
  Out.with((MaxExponent / 2) + MantissaBits, DW_OP_minus);
  Out.emit(DW_OP_rot, DW_OP_mul, DW_OP_swap);
  // Halve, then double, until the power is used up.
  for (auto [Test, Step, Scale] :
       {std::tuple{DW_OP_ge, DW_OP_plus, DW_OP_div},
        std::tuple{DW_OP_le, DW_OP_minus, DW_OP_mul}}) {
    unsigned Top = Out.size();
    Out.emit(DW_OP_dup, DW_OP_lit0, Test);
    unsigned Exit = Out.jump(DW_OP_bra);
    Out.emit(DW_OP_lit1, Step, DW_OP_swap, DW_OP_lit2);
    Out.withEntry(DW_OP_convert, Type);
    Out.emit(Scale, DW_OP_swap);
    Out.land(Out.jump(DW_OP_skip), Top);
    Out.land(Exit);
  }
  Out.emit(DW_OP_drop);
  Out.land(ToEnd);
}

/// Pops a condition, and makes the expression unavailable if it is zero.
static void emitRequirement(Assembler &Out) {
  unsigned ToEnd = Out.jump(DW_OP_bra);
  Out.entryValue(NoRegister);
  Out.land(ToEnd);
}

/// Pushes \p Value, converted to the floating-point \p Type.
static void emitFloatConstant(Assembler &Out, SharedEntry Type, int64_t Value) {
  Out.constant(Value);
  Out.withEntry(DW_OP_convert, Type);
}

/// The processor may flush subnormal operands and results to zero, and any file
/// of the program can turn that on. A debugger does not flush them. Twice the
/// smallest normal number is the bound, since Arm flushes before it rounds.
static void emitRejectSubnormal(Assembler &Out, SharedEntry Type) {
  Out.emit(DW_OP_dup, DW_OP_abs);
  emitFloatConstant(Out, Type, 1);
  emitFloatConstant(Out, Type, int64_t(1) << 62);
  Out.emit(DW_OP_div);
  // 2^-125 is (2^-62)^2 / 2, and 2^-1021 is (2^-62)^16 / 2^29.
  bool IsDouble = Type == SharedEntry::Double;
  for (int Squaring = 0; Squaring < (IsDouble ? 4 : 1); ++Squaring)
    Out.emit(DW_OP_dup, DW_OP_mul);
  emitFloatConstant(Out, Type, IsDouble ? 1 << 29 : 2);
  Out.emit(DW_OP_div, DW_OP_lt, DW_OP_lit0, DW_OP_eq, DW_OP_over);
  emitFloatConstant(Out, Type, 0);
  Out.emit(DW_OP_eq, DW_OP_or);
  emitRequirement(Out);
}

/// gdb's arithmetic keeps neither the sign nor the payload of a NaN. That is
/// sufficient for a comparison, but not for a value that is shown.
static void emitRejectInexact(Assembler &Out, SharedEntry RejectSubnormal) {
  Out.withEntry(DW_OP_call2, RejectSubnormal);
  Out.emit(DW_OP_dup, DW_OP_dup, DW_OP_eq);
  emitRequirement(Out);
}

/// The result of a conversion that overflows depends on the processor: AArch64
/// saturates, and x86-64 gives the lowest integer.
static void emitFloatToInteger(Assembler &Out, bool IsSigned) {
  // float bits -> bits double
  Out.emit(DW_OP_swap);
  Out.withEntry(DW_OP_convert, SharedEntry::Double);
  Out.emit(DW_OP_dup);
  emitFloatConstant(Out, SharedEntry::Double, INT64_MAX); // Rounds to 2^63.
  Out.emit(DW_OP_lt, DW_OP_over);
  emitFloatConstant(Out, SharedEntry::Double, INT64_MIN);
  Out.emit(DW_OP_ge, DW_OP_and);
  emitRequirement(Out);

  // -> integer (integer >> bits)
  Out.emit(DW_OP_convert, 0, DW_OP_dup, DW_OP_rot, DW_OP_swap, DW_OP_shra);
  if (IsSigned)
    Out.emit(DW_OP_plus_uconst, 1, DW_OP_lit1, DW_OP_shr);
  Out.emit(DW_OP_lit0, DW_OP_eq);
  emitRequirement(Out);
}

// gdb evaluates a call site's argument in the frame above the one that asks for
// it. Above an inlined frame that is not the caller, but the function into
// which it was inlined, with other registers. These two procedures climb to
// that function before they ask. Each step up is a request for a pretended
// argument, whose "value" looks at the frame in which it finds itself. A caller
// that Salvor did not compile lacks that argument, so the value is unavailable.

namespace {

/// The DWARF numbers of an architecture's registers.
struct Numbers {
  unsigned ProgramCounter, StackPointer;
  SmallVector<unsigned, 32> Arguments;
};

} // namespace

static Numbers numbersOf(Architecture For) {
  if (For == Architecture::AArch64)
    return {
        32, 31, {0, 1, 2, 3, 4, 5, 6, 7, 8, 64, 65, 66, 67, 68, 69, 70, 71}};
  return {16, 7, {5, 4, 1, 2, 8, 9, 17, 18, 19, 20, 21, 22, 23, 24}};
}

/// Pushes a number that inlined frames share with their function's frame only.
static void emitFrameKey(Assembler &Out, const Numbers &Of) {
  for (unsigned Register : {Of.ProgramCounter, Of.StackPointer}) {
    Out.registerOperation(DW_OP_breg0, DW_OP_bregx, Register);
    Out.signedOperand(0);
  }
  Out.emit(DW_OP_xor);
}

static void emitEntryValue(Assembler &Out, Numbers Of) {
  emitFrameKey(Out, Of);
  Out.entryValue(RelayRegister);
  SmallVector<unsigned, 16> ToEnd{Out.jump(DW_OP_bra)};
  for (unsigned Index = 0; Index < NumPretendedRegisters; ++Index)
    Of.Arguments.push_back(FirstPretendedRegister + Index);
  for (unsigned Register : Of.Arguments) {
    Out.emit(DW_OP_dup);
    Out.with(Register, DW_OP_ne);
    unsigned ToNext = Out.jump(DW_OP_bra);
    Out.emit(DW_OP_drop);
    Out.entryValue(Register);
    ToEnd.push_back(Out.jump(DW_OP_skip));
    Out.land(ToNext);
  }
  Out.emit(DW_OP_drop);
  Out.entryValue(NoRegister);
  for (unsigned Jump : ToEnd)
    Out.land(Jump);
}

/// register key -> value 1, or in the caller's frame -> register 0.
static void emitRelay(Assembler &Out, const Numbers &Of) {
  emitFrameKey(Out, Of);
  Out.emit(DW_OP_eq, DW_OP_dup, DW_OP_lit0, DW_OP_eq);
  unsigned ToEnd = Out.jump(DW_OP_bra);
  Out.emit(DW_OP_drop);
  Out.withEntry(DW_OP_call2, SharedEntry::EntryValue);
  Out.emit(DW_OP_lit1);
  Out.land(ToEnd);
}

DwarfExpression procedureBody(SharedEntry Procedure, Architecture For) {
  DwarfExpression Body;
  Assembler Out(Body);
  switch (Procedure) {
  case SharedEntry::BitsToFloat:
    emitBitsToFloat(Out, SharedEntry::Float, 8, 23);
    Out.withEntry(DW_OP_call2, SharedEntry::RejectSubnormalFloat);
    break;
  case SharedEntry::BitsToDouble:
    emitBitsToFloat(Out, SharedEntry::Double, 11, 52);
    Out.withEntry(DW_OP_call2, SharedEntry::RejectSubnormalDouble);
    break;
  case SharedEntry::RejectSubnormalFloat:
    emitRejectSubnormal(Out, SharedEntry::Float);
    break;
  case SharedEntry::RejectSubnormalDouble:
    emitRejectSubnormal(Out, SharedEntry::Double);
    break;
  case SharedEntry::RejectInexactFloat:
    emitRejectInexact(Out, SharedEntry::RejectSubnormalFloat);
    break;
  case SharedEntry::RejectInexactDouble:
    emitRejectInexact(Out, SharedEntry::RejectSubnormalDouble);
    break;
  case SharedEntry::FloatToSigned:
  case SharedEntry::FloatToUnsigned:
    emitFloatToInteger(Out, Procedure == SharedEntry::FloatToSigned);
    break;
  case SharedEntry::EntryValue:
    emitEntryValue(Out, numbersOf(For));
    break;
  case SharedEntry::Relay:
    emitRelay(Out, numbersOf(For));
    break;
  default:
    Out.emit(DW_OP_nop);
  }
  return Body;
}

} // namespace salvor
