//===- Halves.cpp - Wide operations on 64-bit halves ----------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Neither a general register nor the DWARF stack holds more than 64 bits, so an
// operation on up to 128 is built from its operands' halves, as the machine
// computes it:
//
//   add(concat(a, b), concat(c, d))  is  concat(a + c + (b + d < d), b + d)
//
// Either half of the result is then a term of at most 64 bits.
//
//===----------------------------------------------------------------------===//

#include "Term/Halves.h"
#include "Term/Limbs.h"

using namespace llvm;

namespace salvor {

static Limbs limbsOf(TermContext &Terms, Term T) {
  Halves X(Terms, T);
  return {X.Low, X.High};
}

static Term join(TermContext &Terms, const Limbs &Parts) {
  return Terms.concat(Parts[1], Parts[0]);
}

Term subtractHalves(TermContext &Terms, Term A, Term B) {
  Limbs X = limbsOf(Terms, A);
  LongArithmetic Long(Terms, A->width(), 64);
  return join(Terms, Long.subtract(X, limbsOf(Terms, B)));
}

Term applyToHalves(TermContext &Terms, Op O, Term A, Term B) {
  bool Compares = O >= Op::Eq && O <= Op::SLt;
  // Taking the high half is itself a shift, and a division has no such form.
  if (!Compares &&
      !is_contained({Op::Add, Op::Mul, Op::And, Op::Or, Op::Xor}, O))
    return nullptr;
  LongArithmetic Long(Terms, A->width(), 64);
  Limbs X = limbsOf(Terms, A);
  if (O == Op::Mul && B->is(Op::Constant) && B->value().isAllOnes())
    return join(Terms, Long.negate(X));
  Limbs Y = limbsOf(Terms, B);
  return Compares ? Long.compare(O, X, Y) : join(Terms, Long.binary(O, X, Y));
}

Term countHalves(TermContext &Terms, Op O, Term A) {
  Halves X(Terms, A);
  Term Low = Terms.convert(O, X.Low, 64);
  Term High = Terms.convert(O, X.High, 64);
  if (O == Op::PopCount)
    return Terms.add(Low, High);
  return Terms.select(Terms.binary(Op::Eq, X.High, uint64_t(0)), Low,
                      Terms.add(High, 64));
}

Term shiftParts(TermContext &Terms, Op O, Term A, unsigned Amount) {
  unsigned Width = A->width();
  unsigned Kept = Width - Amount;
  if (O == Op::Shl)
    return Terms.concat(Terms.trunc(A, Kept), Terms.constant(Amount, 0));
  if (O == Op::AShr)
    return Terms.sext(Terms.extract(A, Amount, Kept), Width);
  if (!A->is(Op::Trunc) && !A->is(Op::SExt) && !A->is(Op::Concat))
    return nullptr;

  Term Low = A->operands().back();
  Term Rest = nullptr;
  if (A->is(Op::Trunc)) {
    Rest = Terms.extract(Low, Amount, Kept);
  } else if (A->is(Op::SExt)) {
    unsigned From = std::min(Amount, Low->width() - 1);
    Rest = Terms.sext(Terms.extract(Low, From, Low->width() - From), Kept);
  } else if (Amount < Low->width()) {
    Rest = Terms.concat(A->operand(0),
                        Terms.extract(Low, Amount, Low->width() - Amount));
  }
  return Terms.zext(Rest, Width);
}

} // namespace salvor
