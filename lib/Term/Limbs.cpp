//===- Limbs.cpp - Long arithmetic on terms -------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The limbs are the digits of schoolbook arithmetic. With two of them,
//
//   a + b   is   a0 + b0,  a1 + b1 + (a0 + b0 < b0)
//
//===----------------------------------------------------------------------===//

#include "Term/Limbs.h"

using namespace llvm;

namespace salvor {

Limbs LongArithmetic::zero() {
  Limbs Result;
  for (unsigned I = 0; I * LimbWidth < Width; ++I)
    Result.push_back(Terms.constant(widthOf(I), 0));
  return Result;
}

Limbs LongArithmetic::add(Limbs A, const Limbs &B) {
  Term Carry = Terms.constant(1, 0);
  for (unsigned I = 0; I < A.size(); ++I) {
    Term Partial = Terms.add(A[I], B[I]);
    Term Shorter = Partial && A[I]->size() < B[I]->size() ? A[I] : B[I];
    A[I] = Terms.add(Partial, Terms.zext(Carry, widthOf(I)));
    if (I + 1 < A.size())
      Carry =
          Terms.binary(Op::Or, Terms.binary(Op::ULt, Partial, Shorter),
                       Terms.binary(Op::And, Carry,
                                    Terms.binary(Op::Eq, A[I], uint64_t(0))));
  }
  return A;
}

Limbs LongArithmetic::subtract(Limbs A, const Limbs &B) {
  Term Borrow = Terms.constant(1, 0);
  for (unsigned I = 0; I < A.size(); ++I) {
    Term Left = A[I];
    A[I] = Terms.sub(Terms.sub(Left, B[I]), Terms.zext(Borrow, widthOf(I)));
    if (I + 1 < A.size())
      Borrow = Terms.binary(
          Op::Or, Terms.binary(Op::ULt, Left, B[I]),
          Terms.binary(Op::And, Borrow, Terms.binary(Op::Eq, Left, B[I])));
  }
  return A;
}

/// The upper half of the unsigned product of two full limbs, from the products
/// of their halves. No partial sum overflows.
Term LongArithmetic::highProduct(Term A, Term B) {
  unsigned Half = LimbWidth / 2;
  auto Low = [&](Term T) {
    return Terms.binary(Op::And, T, maskTrailingOnes<uint64_t>(Half));
  };
  auto High = [&](Term T) { return Terms.binary(Op::LShr, T, Half); };
  auto Times = [&](Term X, Term Y) { return Terms.binary(Op::Mul, X, Y); };
  Term Carry = High(Times(Low(A), Low(B)));
  Term First = Terms.add(Carry, Times(High(A), Low(B)));
  Term Second = Terms.add(Low(First), Times(Low(A), High(B)));
  return Terms.add(Terms.add(High(First), High(Second)),
                   Times(High(A), High(B)));
}

Limbs LongArithmetic::multiply(const Limbs &A, const Limbs &B) {
  unsigned Count = A.size();
  Limbs Result = zero();
  for (unsigned I = 0; I < Count; ++I) {
    Limbs Lows = zero();
    Limbs Highs = Lows;
    for (unsigned To = I; To < Count; ++To) {
      Lows[To] = Terms.binary(Op::Mul, Terms.trunc(A[I], widthOf(To)),
                              Terms.trunc(B[To - I], widthOf(To)));
      if (To + 1 < Count)
        Highs[To + 1] =
            Terms.trunc(highProduct(A[I], B[To - I]), widthOf(To + 1));
    }
    Result = add(add(Result, Lows), Highs);
  }
  return Result;
}

Limbs LongArithmetic::binary(Op O, Limbs A, const Limbs &B) {
  if (O == Op::Add)
    return add(std::move(A), B);
  if (O == Op::Mul)
    return multiply(A, B);
  for (auto [Left, Right] : zip_equal(A, B))
    Left = Terms.binary(O, Left, Right);
  return A;
}

Term LongArithmetic::compare(Op O, const Limbs &A, const Limbs &B) {
  auto On = [&](unsigned I) {
    // Only the top limb has a sign.
    bool IsUnsigned = O == Op::SLt && I + 1 < A.size();
    return Terms.binary(IsUnsigned ? Op::ULt : O, A[I], B[I]);
  };
  Term Result = On(0);
  for (unsigned I = 1; I < A.size(); ++I) {
    Term IsEqual = Terms.binary(Op::Eq, A[I], B[I]);
    Result = O == Op::Eq ? Terms.binary(Op::And, IsEqual, Result)
                         : Terms.select(IsEqual, Result, On(I));
  }
  return Result;
}

} // namespace salvor
