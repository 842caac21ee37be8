//===- Evaluate.cpp - The value of a term ---------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Term/Evaluate.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APSInt.h"

using namespace llvm;

namespace salvor {

static const fltSemantics &semanticsOf(unsigned Width) {
  return Width == 32 ? APFloat::IEEEsingle() : APFloat::IEEEdouble();
}

static APFloat asFloat(const APInt &Bits) {
  return APFloat(semanticsOf(Bits.getBitWidth()), Bits);
}

static std::optional<APInt> convertFloat(Op O, unsigned Width, const APInt &A) {
  bool Inexact = false;
  if (O == Op::FPToSI || O == Op::FPToUI) {
    APSInt Result(Width, /*isUnsigned=*/O == Op::FPToUI);
    if (asFloat(A).convertToInteger(Result, APFloat::rmTowardZero, &Inexact) ==
        APFloat::opInvalidOp)
      return std::nullopt;
    return APInt(Result);
  }
  APFloat Result = O == Op::FConvert ? asFloat(A) : APFloat(semanticsOf(Width));
  if (O == Op::FConvert)
    Result.convert(semanticsOf(Width), APFloat::rmNearestTiesToEven, &Inexact);
  else
    Result.convertFromAPInt(A, O == Op::SIToFP, APFloat::rmNearestTiesToEven);
  return Result.bitcastToAPInt();
}

static bool isDefined(Op O, const APInt &A, const APInt &B) {
  switch (O) {
  case Op::SDiv:
  case Op::SRem:
    return !B.isZero() && !(A.isMinSignedValue() && B.isAllOnes());
  case Op::UDiv:
  case Op::URem:
    return !B.isZero();
  case Op::Shl:
  case Op::LShr:
  case Op::AShr:
    return B.ult(A.getBitWidth());
  default:
    return true;
  }
}

std::optional<APInt> apply(Op O, unsigned Width, ArrayRef<APInt> Operands) {
  const APInt &A = Operands.front();
  const APInt &B = Operands.back();
  if (!isDefined(O, A, B))
    return std::nullopt;
  switch (O) {
  case Op::Add:
    return A + B;
  case Op::Mul:
    return A * B;
  case Op::UDiv:
    return A.udiv(B);
  case Op::SDiv:
    return A.sdiv(B);
  case Op::URem:
    return A.urem(B);
  case Op::SRem:
    return A.srem(B);
  case Op::And:
    return A & B;
  case Op::Or:
    return A | B;
  case Op::Xor:
    return A ^ B;
  case Op::Shl:
    return A.shl(B);
  case Op::LShr:
    return A.lshr(B);
  case Op::AShr:
    return A.ashr(B);
  case Op::Eq:
    return APInt(1, A == B);
  case Op::ULt:
    return APInt(1, A.ult(B));
  case Op::SLt:
    return APInt(1, A.slt(B));
  case Op::FEq:
    return APInt(1, asFloat(A) == asFloat(B));
  case Op::FLt:
    return APInt(1, asFloat(A) < asFloat(B));
  case Op::Select:
    return A.isOne() ? Operands[1] : B;
  case Op::Concat:
    return A.concat(B);
  case Op::Trunc:
    return A.trunc(Width);
  case Op::ZExt:
    return A.zext(Width);
  case Op::SExt:
    return A.sext(Width);
  case Op::PopCount:
    return APInt(Width, A.popcount());
  case Op::BitLength:
    return APInt(Width, A.getActiveBits());
  case Op::FAdd:
    return (asFloat(A) + asFloat(B)).bitcastToAPInt();
  case Op::FSub:
    return (asFloat(A) - asFloat(B)).bitcastToAPInt();
  case Op::FMul:
    return (asFloat(A) * asFloat(B)).bitcastToAPInt();
  case Op::FDiv:
    return (asFloat(A) / asFloat(B)).bitcastToAPInt();
  case Op::FConvert:
  case Op::SIToFP:
  case Op::UIToFP:
  case Op::FPToSI:
  case Op::FPToUI:
    return convertFloat(O, Width, A);
  default:
    llvm_unreachable("constants and opaque terms apply nothing");
  }
}

std::optional<APInt> evaluate(Term T, ValueOracle Oracle) {
  SmallDenseMap<Term, APInt, 8> Known;
  auto Visit = [&](auto &Self, Term Next) -> std::optional<APInt> {
    if (Next->is(Op::Constant))
      return Next->value();
    if (Next->isOpaque())
      return Oracle(Next);
    if (auto It = Known.find(Next); It != Known.end())
      return It->second;
    SmallVector<APInt, 3> Values;
    for (Term Operand : Next->operands()) {
      std::optional<APInt> Value = Self(Self, Operand);
      if (!Value)
        return std::nullopt;
      if (Next->is(Op::Select))
        return Self(Self, Next->operand(Value->isOne() ? 1 : 2));
      Values.push_back(std::move(*Value));
    }
    std::optional<APInt> Result = apply(Next->op(), Next->width(), Values);
    if (Result)
      Known[Next] = *Result;
    return Result;
  };
  return T ? Visit(Visit, T) : std::nullopt;
}

} // namespace salvor
