//===- Resize.cpp - Joining, cutting and converting terms -----------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Term/Halves.h"
#include "Term/Shapes.h"
#include "salvor/Term/Evaluate.h"

using namespace llvm;

namespace salvor {

Term TermContext::concat(Term High, Term Low) {
  if (!High || !Low)
    return nullptr;
  unsigned Width = High->width() + Low->width();
  if (isZero(High))
    return zext(Low, Width);
  if (isConstant(High) && isConstant(Low))
    return fold(Op::Concat, Width, {High, Low});
  if (Low->is(Op::Trunc) &&
      extract(Low->operand(0), Low->width(), High->width()) == High)
    return trunc(Low->operand(0), Width);
  return intern(Op::Concat, Width, {High, Low});
}

Term TermContext::convert(Op O, Term A, unsigned Width) {
  if (O == Op::Trunc)
    return trunc(A, Width);
  if (O == Op::ZExt)
    return zext(A, Width);
  if (O == Op::SExt)
    return sext(A, Width);
  if (O == Op::PopCount || O == Op::BitLength)
    return A ? zext(countBits(O, A), Width) : nullptr;
  bool ReadsFloat = O != Op::SIToFP && O != Op::UIToFP;
  bool YieldsFloat = O != Op::FPToSI && O != Op::FPToUI;
  if (!A || (ReadsFloat && !isFloatWidth(A->width())) ||
      (YieldsFloat && !isFloatWidth(Width)))
    return nullptr;
  if (O == Op::FConvert && A->width() == Width)
    return A;
  return isConstant(A) ? fold(O, Width, A) : intern(O, Width, A);
}

Term TermContext::countBits(Op O, Term A) {
  if (isConstant(A))
    return fold(O, A->width(), A);
  if (A->is(Op::ZExt))
    return countBits(O, A->operand(0));
  return hasHalves(A) ? countHalves(*this, O, A) : intern(O, A->width(), A);
}

Term TermContext::trunc(Term A, unsigned Width) {
  if (!A || A->width() <= Width)
    return A && A->width() == Width ? A : nullptr;
  if (Width != 32)
    return simplifyTrunc(A, Width);
  if (!A->LowHalf)
    A->LowHalf = simplifyTrunc(A, Width);
  return A->LowHalf;
}

Term TermContext::simplifyTrunc(Term A, unsigned Width) {
  if (isConstant(A))
    return constant(A->value().trunc(Width));
  if (Width <= 64 && !(A->possibleBits() & maskOf(Width)))
    return constant(Width, 0);
  if (A->is(Op::Trunc))
    return trunc(A->operand(0), Width);
  if (A->is(Op::ZExt) || A->is(Op::SExt))
    return convert(A->op(), A->operand(0), Width);
  if (A->is(Op::Concat)) {
    Term Low = A->operand(1);
    return Width <= Low->width()
               ? trunc(Low, Width)
               : concat(trunc(A->operand(0), Width - Low->width()), Low);
  }
  if (A->is(Op::LShr) && A->width() > 64 && isConstant(A->operand(1))) {
    unsigned Kept = A->width() - A->operand(1)->value().getZExtValue();
    if (Kept < Width)
      return zext(trunc(A, Kept), Width);
  }
  if (isSum(A)) {
    Sum Wide(A);
    Sum Narrow(constant(Width, Wide.Offset));
    for (auto [Atom, Factor] : Wide.Addends)
      Narrow.add(trunc(Atom, Width), Factor);
    return sum(Narrow);
  }
  if ((A->is(Op::And) || A->is(Op::Or) || A->is(Op::Xor)) &&
      isConstant(A->operand(1)))
    return binary(A->op(), trunc(A->operand(0), Width),
                  trunc(A->operand(1), Width));
  return intern(Op::Trunc, Width, A);
}

Term TermContext::zext(Term A, unsigned Width) {
  if (!A || A->width() >= Width)
    return trunc(A, Width);
  if (isConstant(A))
    return constant(A->value().zext(Width));
  if (A->is(Op::ZExt))
    return zext(A->operand(0), Width);
  if (A->is(Op::Trunc) && A->operand(0)->width() <= 64 &&
      !(A->operand(0)->possibleBits() >> A->width()))
    return zext(A->operand(0), Width);
  return intern(Op::ZExt, Width, A);
}

Term TermContext::sext(Term A, unsigned Width) {
  if (!A || A->width() >= Width)
    return trunc(A, Width);
  if (isConstant(A))
    return constant(A->value().sext(Width));
  if (isNonNegative(A))
    return zext(A, Width);
  if (A->is(Op::SExt))
    return sext(A->operand(0), Width);
  return intern(Op::SExt, Width, A);
}

Term TermContext::extract(Term A, unsigned Offset, unsigned Width) {
  if (!A || Offset + Width > A->width())
    return nullptr;
  if (is_contained({Op::Concat, Op::Trunc, Op::ZExt, Op::SExt}, A->op()) &&
      Offset + Width <= A->operands().back()->width())
    return extract(A->operands().back(), Offset, Width);
  return trunc(Offset ? binary(Op::LShr, A, Offset) : A, Width);
}

} // namespace salvor
