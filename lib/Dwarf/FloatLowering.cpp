//===- FloatLowering.cpp - Floating point on the DWARF stack --------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM's tools cannot decode DW_OP_reinterpret, DW_OP_const_type or
// DW_OP_deref_type, so bits become a float through a shared procedure.
// lldb refuses a procedure, and a conversion to a floating-point type.
//
//===----------------------------------------------------------------------===//

#include "Dwarf/ValueLowering.h"
#include "salvor/Term/Evaluate.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace salvor {

static SharedEntry floatType(Term T) {
  return T->width() == 32 ? SharedEntry::Float : SharedEntry::Double;
}

/// The float whose sign bit \p T flips or clears, if that is what it does.
static Term signOperand(Term T) {
  uint64_t Sign = uint64_t(1) << (T->width() - 1);
  if (T->is(Op::Xor) && T->operand(1)->isConstant(Sign))
    return T->operand(0);
  if (T->is(Op::ZExt) && T->operand(0)->is(Op::Trunc) &&
      T->operand(0)->width() == T->width() - 1 &&
      T->operand(0)->operand(0)->width() == T->width())
    return T->operand(0)->operand(0);
  return nullptr;
}

bool yieldsFloat(Term T) {
  if (T->width() != 32 && T->width() != 64)
    return false;
  if (T->is(Op::Select))
    return yieldsFloat(T->operand(1)) || yieldsFloat(T->operand(2));
  if (Term Signed = signOperand(T))
    return yieldsFloat(Signed);
  return T->op() >= Op::FAdd && T->op() <= Op::UIToFP;
}

/// The integer that converts to exactly the bits of \p T, if there is one.
static std::optional<APInt> asInteger(Term T) {
  if (!T->is(Op::Constant))
    return std::nullopt;
  std::optional<APInt> Integer = apply(Op::FPToSI, 32, T->value());
  if (Integer && apply(Op::SIToFP, T->width(), *Integer) == T->value())
    return Integer;
  return std::nullopt;
}

void ValueLowering::rejectSubnormal(Term T) {
  Out.withEntry(DW_OP_call2, T->width() == 32
                                 ? SharedEntry::RejectSubnormalFloat
                                 : SharedEntry::RejectSubnormalDouble);
}

void ValueLowering::pushFloatFromBits(Term T) {
  if (Slice S(T); S.isRegister()) {
    Out.emit(DW_OP_regval_type);
    Out.unsignedOperand(S.Whole->payload());
    Out.entryOperand(floatType(T));
    rejectSubnormal(T);
  } else if (std::optional<APInt> Integer = asInteger(T)) {
    Out.constant(Integer->getSExtValue());
    Out.withEntry(DW_OP_convert, floatType(T));
  } else {
    push(T, Zeros);
    Out.withEntry(DW_OP_call2, T->width() == 32 ? SharedEntry::BitsToFloat
                                                : SharedEntry::BitsToDouble);
  }
}

void ValueLowering::pushFloat(Term T) {
  computeFloat(T);
  if (T->op() >= Op::FAdd && T->op() <= Op::FConvert)
    rejectSubnormal(T);
}

/// Pushes \p T. Only its operands are known not to be subnormal.
void ValueLowering::computeFloat(Term T) {
  auto PushInteger = [&](int64_t Value) {
    Out.constant(Value);
    Out.withEntry(DW_OP_convert, floatType(T));
  };
  if (!yieldsFloat(T))
    return pushFloatFromBits(T);
  switch (T->op()) {
  case Op::Select:
    return pushSelect(T, [&](Term Side) { pushFloat(Side); });
  case Op::Xor:
    // DW_OP_neg subtracts from zero, which would lose the sign of a zero.
    pushFloat(signOperand(T));
    PushInteger(-1);
    return Out.emit(DW_OP_mul);
  case Op::ZExt:
    pushFloat(signOperand(T));
    Out.emit(DW_OP_abs);
    PushInteger(0);
    return Out.emit(DW_OP_plus);
  case Op::FConvert:
    pushFloat(T->operand(0));
    return Out.withEntry(DW_OP_convert, floatType(T));
  case Op::SIToFP:
  case Op::UIToFP:
    push(T->operand(0), T->is(Op::SIToFP) ? Signs : Zeros);
    if (T->is(Op::UIToFP) && T->operand(0)->width() == 64)
      Out.withEntry(DW_OP_convert, SharedEntry::Unsigned64);
    return Out.withEntry(DW_OP_convert, floatType(T));
  default:
    static constexpr uint8_t Operations[] = {DW_OP_plus, DW_OP_minus, DW_OP_mul,
                                             DW_OP_div};
    pushFloat(T->operand(0));
    pushFloat(T->operand(1));
    Out.emit(Operations[unsigned(T->op()) - unsigned(Op::FAdd)]);
  }
}

void ValueLowering::pushFloatToShow(Term T) {
  computeFloat(T);
  if (!T->is(Op::SIToFP) && !T->is(Op::UIToFP))
    Out.withEntry(DW_OP_call2, T->width() == 32
                                   ? SharedEntry::RejectInexactFloat
                                   : SharedEntry::RejectInexactDouble);
}

void ValueLowering::pushTruncatedFloat(Term T) {
  bool IsSigned = T->is(Op::FPToSI);
  // gdb converts through a signed 64-bit integer.
  Failed |= !IsSigned && T->width() == 64;
  computeFloat(T->operand(0));
  Out.constant(T->width() - IsSigned);
  Out.withEntry(DW_OP_call2, IsSigned ? SharedEntry::FloatToSigned
                                      : SharedEntry::FloatToUnsigned);
}

bool mayUseEntryValue(Term T) {
  return anySubterm(T, [](Term Part) {
    return Part->is(Op::EntryValue) || Part->is(Op::FEq) || Part->is(Op::FLt) ||
           Part->op() >= Op::FAdd;
  });
}

} // namespace salvor
