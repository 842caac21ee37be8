//===- Simplify.cpp - Building terms in normal form -----------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// One value should be one term, however it was computed, so that
//
//   lea eax, [rdi+rdi*2+3]    and    (x + 1) * 3
//
// both become add(mul(x, 3), 3). Sums are flattened and sorted, a truncation
// moves inside a sum, a low mask is an extended truncation, and a constant is
// the right operand. Every rule holds for wrapping arithmetic.
//
//===----------------------------------------------------------------------===//

#include "Term/Halves.h"
#include "Term/Shapes.h"
#include "salvor/Term/Evaluate.h"

using namespace llvm;

namespace salvor {

/// A longer sum is left as it was written, which keeps each step cheap.
constexpr unsigned MaxAddends = 8;

static bool isAllOnes(Term T) {
  return isConstant(T) && T->value().isAllOnes();
}

static bool isCommutative(Op O) {
  return is_contained(
      {Op::Add, Op::Mul, Op::And, Op::Or, Op::Xor, Op::Eq, Op::FEq}, O);
}

Sum::Sum(Term T) : Width(T->width()) { add(T, 1); }

void Sum::add(Term T, uint64_t Factor) {
  uint64_t Mask = maskOf(Width);
  if (isConstant(T)) {
    Offset = (Offset + Factor * T->payload()) & Mask;
    return;
  }
  if (isSum(T)) {
    if (T->is(Op::Mul))
      return add(T->operand(0), Factor * T->operand(1)->payload());
    add(T->operand(0), Factor);
    return add(T->operand(1), Factor);
  }
  auto *It = partition_point(
      Addends, [&](const Addend &A) { return A.Atom->id() < T->id(); });
  if (It == Addends.end() || It->Atom != T)
    It = Addends.insert(It, {T, 0});
  It->Factor = (It->Factor + Factor) & Mask;
  if (!It->Factor)
    Addends.erase(It);
}

uint64_t Sum::factorOf(Term Atom) const {
  for (const Addend &A : Addends)
    if (A.Atom == Atom)
      return A.Factor;
  return 0;
}

Term TermContext::sum(const Sum &S) {
  Term Result = nullptr;
  unsigned Length = 0;
  auto Append = [&](Term T) {
    if (!Result)
      Result = T;
    else if (S.Width == 1)
      Result = binary(Op::Xor, Result, T);
    else
      Result = intern(Op::Add, S.Width, {Result, T},
                      ++Length == MaxAddends + 1 ? Unsorted : 0);
  };
  for (auto [Atom, Factor] : S.Addends)
    Append(Factor == 1
               ? Atom
               : intern(Op::Mul, S.Width, {Atom, constant(S.Width, Factor)}));
  if (S.Offset || !Result)
    Append(constant(S.Width, S.Offset));
  return Result;
}

/// Whether the floating-point operation \p O has a subnormal operand or result.
static bool involvesSubnormal(Op O, ArrayRef<APInt> Operands,
                              const APInt &Result) {
  auto IsSubnormal = [](const APInt &Bits) {
    return APFloat(Bits.getBitWidth() == 32 ? APFloat::IEEEsingle()
                                            : APFloat::IEEEdouble(),
                   Bits)
        .isDenormal();
  };
  bool IsArithmetic = O >= Op::FAdd && O <= Op::FConvert;
  return (IsArithmetic || O == Op::FEq || O == Op::FLt) &&
         (any_of(Operands, IsSubnormal) ||
          (IsArithmetic && IsSubnormal(Result)));
}

Term TermContext::fold(Op O, unsigned Width, ArrayRef<Term> Operands) {
  SmallVector<APInt, 3> Values;
  for (Term T : Operands)
    Values.push_back(T->value());
  std::optional<APInt> Result = apply(O, Width, Values);
  // The processor may flush such a value to zero.
  if (Result && involvesSubnormal(O, Values, *Result))
    return intern(O, Width, Operands);
  return Result ? constant(*Result) : nullptr;
}

Term TermContext::binary(Op O, Term A, Term B) {
  if (!A || !B || A->width() != B->width())
    return nullptr;
  unsigned Width = O >= Op::Eq && O <= Op::FLt ? 1 : A->width();
  if (isConstant(A) && isConstant(B))
    return fold(O, Width, {A, B});
  if (isCommutative(O) &&
      (isConstant(A) || (!isConstant(B) && A->id() > B->id())))
    std::swap(A, B);

  Term Simpler = nullptr;
  if (O <= Op::SRem) {
    Simpler = simplifyArithmetic(O, A, B);
  } else if (O <= Op::Xor) {
    Simpler = simplifyBitwise(O, A, B);
  } else if (O <= Op::AShr) {
    if (isConstant(B) && B->value().uge(Width))
      return nullptr;
    Simpler = simplifyShift(O, A, B);
  } else if (O == Op::Eq) {
    Simpler = simplifyEquality(A, B);
  } else if (O <= Op::SLt) {
    Simpler = simplifyOrder(O, A, B);
  } else if (!isFloatWidth(A->width())) {
    return nullptr;
  }
  if (!Simpler && hasHalves(A))
    Simpler = applyToHalves(*this, O, A, B);
  return Simpler ? Simpler : intern(O, Width, {A, B});
}

Term TermContext::simplifyArithmetic(Op O, Term A, Term B) {
  unsigned Width = A->width();
  if (Width == 1 && O <= Op::Mul)
    return binary(O == Op::Add ? Op::Xor : Op::And, A, B);
  if (Width > 64)
    return O == Op::Add && isZero(B) ? A : nullptr;
  if (O == Op::Add) {
    Sum S(A);
    S.add(B, 1);
    return sum(S);
  }
  if (O == Op::SDiv && isNonNegative(A) && isNonNegative(B))
    return binary(Op::UDiv, A, B);
  if (O == Op::SRem && isNonNegative(A) && isNonNegative(B))
    return binary(Op::URem, A, B);
  if (!isConstant(B))
    return nullptr;
  uint64_t C = B->payload();
  if (O == Op::Mul) {
    Sum S(A);
    S.add(A, C - 1);
    return sum(S);
  }
  if (O == Op::SDiv && C == 1 && Width > 1)
    return A;
  if (O == Op::UDiv && isPowerOf2_64(C))
    return binary(Op::LShr, A, Log2_64(C));
  if (O == Op::URem && isPowerOf2_64(C))
    return binary(Op::And, A, C - 1);
  return nullptr;
}

Term TermContext::simplifyBitwise(Op O, Term A, Term B) {
  unsigned Width = A->width();
  if (A == B)
    return O == Op::Xor ? constant(Width, 0) : A;
  if (isZero(B))
    return O == Op::And ? B : A;
  if (isAllOnes(B) && O != Op::Xor)
    return O == Op::And ? A : B;
  if (isConstant(B) && A->is(O) && isConstant(A->operand(1)))
    return binary(O, A->operand(0), binary(O, A->operand(1), B));
  if (O == Op::Xor)
    for (auto [Outer, Other] : {std::pair{A, B}, std::pair{B, A}})
      if (Outer->is(Op::Xor) && is_contained(Outer->operands(), Other))
        return Outer->operand(Outer->operand(0) == Other);
  if (Width == 1 || Width > 64)
    return nullptr;

  if (!(A->possibleBits() & B->possibleBits()))
    return O == Op::And ? constant(Width, 0) : add(A, B);
  if (!isConstant(B))
    return nullptr;
  if (O == Op::Xor && isAllOnes(B))
    return sub(B, A);
  if (O == Op::And && !(A->possibleBits() & ~B->payload()))
    return A;
  if (O == Op::And && isMask_64(B->payload()))
    return zext(trunc(A, popcount(B->payload())), Width);
  if (A->is(Op::ZExt) && A->operand(0)->width() == 1 && B->isConstant(1))
    return zext(binary(O, A->operand(0), 1), Width);
  return nullptr;
}

Term TermContext::simplifyShift(Op O, Term A, Term B) {
  unsigned Width = A->width();
  if (O == Op::AShr && isNonNegative(A))
    return binary(Op::LShr, A, B);
  if (!isConstant(B))
    return nullptr;
  unsigned Amount = B->value().getZExtValue();
  if (!Amount)
    return A;
  if (Term Moved = Width > 64 ? shiftParts(*this, O, A, Amount) : nullptr)
    return Moved;
  if (O == Op::Shl)
    return binary(Op::Mul, A, uint64_t(1) << Amount);
  if (O == Op::LShr && Width <= 64 && !(A->possibleBits() >> Amount))
    return constant(Width, 0);
  if (A->is(O) && isConstant(A->operand(1))) {
    uint64_t Total = Amount + A->operand(1)->value().getZExtValue();
    if (Total < Width)
      return binary(O, A->operand(0), Total);
  }
  // (x << n) >> n keeps the low bits of x.
  if (A->is(Op::Mul) && Width <= 64 &&
      A->operand(1)->isConstant(uint64_t(1) << Amount))
    return convert(O == Op::AShr ? Op::SExt : Op::ZExt,
                   trunc(A->operand(0), Width - Amount), Width);
  if (O == Op::AShr)
    return nullptr;
  if (A->is(Op::Concat) && Amount >= A->operand(1)->width())
    return zext(
        binary(Op::LShr, A->operand(0), Amount - A->operand(1)->width()),
        Width);
  if (A->is(Op::ZExt))
    return Amount >= A->operand(0)->width()
               ? constant(Width, 0)
               : zext(binary(Op::LShr, A->operand(0), Amount), Width);
  return nullptr;
}

Term TermContext::simplifyEquality(Term A, Term B) {
  unsigned Width = A->width();
  if (A == B)
    return constant(1, 1);
  if (Width == 1)
    return bitNot(binary(Op::Xor, A, B));
  if (A->is(Op::ZExt) || A->is(Op::SExt)) {
    Term Narrow = trunc(B, A->operand(0)->width());
    if (convert(A->op(), Narrow, Width) == B)
      return binary(Op::Eq, A->operand(0), Narrow);
    if (isConstant(B))
      return constant(1, 0);
  }
  if (Width > 64 || (!isSum(A) && !isSum(B)))
    return nullptr;

  Sum Difference(A);
  Difference.add(B, -1);
  auto &Addends = Difference.Addends;
  if (Addends.empty())
    return constant(1, !Difference.Offset);
  uint64_t MinusOne = maskOf(Width);
  uint64_t First = Addends[0].Factor;
  if (First != 1 && First != MinusOne)
    return nullptr;
  if (Addends.size() == 1)
    return binary(Op::Eq, Addends[0].Atom, -Difference.Offset * First);
  if (Addends.size() == 2 && !Difference.Offset &&
      Addends[1].Factor == (-First & MinusOne))
    return binary(Op::Eq, Addends[0].Atom, Addends[1].Atom);
  return nullptr;
}

Term TermContext::simplifyOrder(Op O, Term A, Term B) {
  unsigned Width = A->width();
  bool IsSigned = O == Op::SLt;
  if (A == B)
    return constant(1, 0);
  if (isConstant(A)) {
    APInt C = A->value();
    if (IsSigned ? C.isMaxSignedValue() : C.isMaxValue())
      return constant(1, 0);
    return bitNot(binary(O, B, constant(C + 1)));
  }
  if (IsSigned && isNonNegative(A) && isNonNegative(B))
    return binary(Op::ULt, A, B);
  if (!IsSigned && isZero(B))
    return constant(1, 0);
  if (!IsSigned && B->isConstant(1))
    return binary(Op::Eq, A, uint64_t(0));
  if (!IsSigned && Width <= 64 && isConstant(B) &&
      A->possibleBits() < B->payload())
    return constant(1, 1);
  if (A->is(IsSigned ? Op::SExt : Op::ZExt)) {
    Term Narrow = trunc(B, A->operand(0)->width());
    if (convert(A->op(), Narrow, Width) == B)
      return binary(O, A->operand(0), Narrow);
  }
  return nullptr;
}

Term TermContext::neg(Term A) {
  return A ? binary(Op::Mul, A, constant(APInt::getAllOnes(A->width())))
           : nullptr;
}

Term TermContext::sub(Term A, Term B) {
  if (!A || !B || A->width() != B->width())
    return nullptr;
  if (A->width() > 64)
    return hasHalves(A) ? subtractHalves(*this, A, B) : add(A, neg(B));
  Sum S(A);
  S.add(B, -1);
  return sum(S);
}

Term TermContext::bitNot(Term A) {
  return A ? binary(Op::Xor, A, constant(APInt::getAllOnes(A->width())))
           : nullptr;
}

Term TermContext::compare(CmpInst::Predicate P, Term A, Term B) {
  auto Either = [&](CmpInst::Predicate X, CmpInst::Predicate Y) {
    return binary(Op::Or, compare(X, A, B), compare(Y, A, B));
  };
  switch (P) {
  case CmpInst::ICMP_EQ:
    return binary(Op::Eq, A, B);
  case CmpInst::ICMP_ULT:
    return binary(Op::ULt, A, B);
  case CmpInst::ICMP_SLT:
    return binary(Op::SLt, A, B);
  case CmpInst::FCMP_OEQ:
    return binary(Op::FEq, A, B);
  case CmpInst::FCMP_OLT:
    return binary(Op::FLt, A, B);
  case CmpInst::FCMP_FALSE:
    return constant(1, 0);
  case CmpInst::FCMP_OLE:
    return Either(CmpInst::FCMP_OLT, CmpInst::FCMP_OEQ);
  case CmpInst::FCMP_ONE:
    return Either(CmpInst::FCMP_OLT, CmpInst::FCMP_OGT);
  case CmpInst::FCMP_ORD:
    return binary(Op::And, binary(Op::FEq, A, A), binary(Op::FEq, B, B));
  case CmpInst::ICMP_UGT:
  case CmpInst::ICMP_SGT:
  case CmpInst::FCMP_OGT:
  case CmpInst::FCMP_OGE:
    return compare(CmpInst::getSwappedPredicate(P), B, A);
  default:
    return bitNot(compare(CmpInst::getInversePredicate(P), A, B));
  }
}

Term TermContext::select(Term Condition, Term IfTrue, Term IfFalse) {
  if (Condition && isConstant(Condition))
    return Condition->payload() ? IfTrue : IfFalse;
  if (IfTrue == IfFalse)
    return IfTrue;
  if (!Condition || !IfTrue || !IfFalse || IfTrue->width() != IfFalse->width())
    return nullptr;
  if (Condition->is(Op::Xor) && Condition->operand(1)->isConstant(1))
    return select(Condition->operand(0), IfFalse, IfTrue);
  if (IfTrue->is(Op::Select) && IfTrue->operand(0) == Condition)
    return select(Condition, IfTrue->operand(1), IfFalse);
  if (IfFalse->is(Op::Select) && IfFalse->operand(0) == Condition)
    return select(Condition, IfTrue, IfFalse->operand(2));
  unsigned Width = IfTrue->width();
  if (IfTrue->isConstant(1) && IfFalse->isConstant(0))
    return zext(Condition, Width);
  if (IfTrue->isConstant(0) && IfFalse->isConstant(1))
    return zext(bitNot(Condition), Width);
  if (hasHalves(IfTrue)) {
    Halves X(*this, IfTrue);
    Halves Y(*this, IfFalse);
    return concat(select(Condition, X.High, Y.High),
                  select(Condition, X.Low, Y.Low));
  }
  return intern(Op::Select, Width, {Condition, IfTrue, IfFalse});
}

} // namespace salvor
