//===- Split.cpp - A wide value in several registers ----------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A wide term becomes a list of limbs, each as wide as a register, by the rules
// of long arithmetic. With 32-bit registers,
//
//   add.64(x, 1)   is   x0 + 1,  x1 + (x0 + 1 < x0)
//
// The bits of the top limb above the term's width are left as they fall, and
// are put right only before an operation that reads them.
//
//===----------------------------------------------------------------------===//

#include "salvor/Dwarf/Split.h"
#include "Term/Limbs.h"

using namespace llvm;

namespace salvor {
namespace {

/// Products and variable shifts take time that is quadratic in the limbs.
constexpr unsigned MaxLimbsInProduct = 8;

class Splitter {
public:
  Splitter(TermContext &Terms, unsigned Width)
      : Terms(Terms), Width(Width), Zero(Terms.constant(Width, 0)) {}

  Limbs split(Term T);
  Term narrow(Term T);

private:
  unsigned count(Term T) const { return divideCeil(T->width(), Width); }
  LongArithmetic arithmeticFor(Term T) const {
    return {Terms, count(T) * Width, Width};
  }
  Limbs compute(Term T);
  Limbs extend(Term T, Op Extension, unsigned Count);
  Limbs multiply(Term T);
  Limbs shift(Op O, const Limbs &A, Term Amount);
  Term funnel(Op O, Term Kept, Term Incoming, Term Amount);
  Limbs divide(Term T);
  Term compare(Term T);
  Term signOf(Term Limb) { return Terms.binary(Op::AShr, Limb, Width - 1); }

  TermContext &Terms;
  unsigned Width;
  Term Zero;
  SmallDenseMap<Term, Limbs, 8> Splits;
  SmallDenseMap<Term, Term, 16> Narrowed;
};

} // namespace

/// Rewrites \p T, which fits a register, so that what it is made of does too.
Term Splitter::narrow(Term T) {
  if (T->operands().empty())
    return T;
  if (auto It = Narrowed.find(T); It != Narrowed.end())
    return It->second;
  auto IsWide = [&](Term Operand) { return Operand->width() > Width; };
  Term Result = nullptr;
  if (none_of(T->operands(), IsWide) || T->isOpaque()) {
    SmallVector<Term, 3> Operands;
    for (Term Operand : T->operands())
      Operands.push_back(IsWide(Operand) ? Operand : narrow(Operand));
    Result = Terms.rebuild(T, Operands);
  } else if (T->is(Op::Trunc)) {
    Result = Terms.trunc(split(T->operand(0))[0], T->width());
  } else if (T->is(Op::Eq) || T->is(Op::ULt) || T->is(Op::SLt)) {
    Result = compare(T);
  }
  return Narrowed[T] = Result;
}

Limbs Splitter::split(Term T) {
  if (T->width() <= Width)
    return {Terms.zext(narrow(T), Width)};
  if (auto It = Splits.find(T); It != Splits.end())
    return It->second;
  Limbs Result = compute(T);
  return Splits[T] = Result;
}

/// The limbs of \p T with zeros or signs above it, up to \p Count limbs.
Limbs Splitter::extend(Term T, Op Extension, unsigned Count) {
  Limbs Result = split(T);
  Term Top = Terms.trunc(Result.back(), (T->width() - 1) % Width + 1);
  Result.back() = Terms.convert(Extension, Top, Width);
  Result.resize(Count, Extension == Op::SExt ? signOf(Result.back()) : Zero);
  return Result;
}

Limbs Splitter::multiply(Term T) {
  Limbs A = split(T->operand(0));
  Term B = T->operand(1);
  // A negation and a shift are written as products, and are much shorter.
  if (B->is(Op::Constant) && B->value().isAllOnes())
    return arithmeticFor(T).negate(A);
  if (B->is(Op::Constant) && B->value().isPowerOf2())
    return shift(Op::Shl, A, Terms.constant(Width, B->value().logBase2()));
  if (A.size() > MaxLimbsInProduct)
    return Limbs(A.size());
  return arithmeticFor(T).binary(Op::Mul, A, split(B));
}

/// Shifts \p Kept by less than a limb, filling it from its neighbour.
Term Splitter::funnel(Op O, Term Kept, Term Incoming, Term Amount) {
  if (Amount == Zero)
    return Kept;
  // The neighbour moves by Width - Amount, in two steps as that may be Width.
  Op Back = O == Op::Shl ? Op::LShr : Op::Shl;
  Term Rest = Terms.sub(Terms.constant(Width, Width - 1), Amount);
  return Terms.binary(
      Op::Or, Terms.binary(O == Op::Shl ? O : Op::LShr, Kept, Amount),
      Terms.binary(Back, Terms.binary(Back, Incoming, 1), Rest));
}

/// \p A must fill its top limb if the shift is to the right.
Limbs Splitter::shift(Op O, const Limbs &A, Term Amount) {
  int Count = A.size();
  Limbs Result(Count);
  bool IsConstant = Amount && Amount->is(Op::Constant);
  if (!IsConstant && A.size() > MaxLimbsInProduct)
    return Result;
  Term Above = O == Op::AShr ? signOf(A.back()) : Zero;
  auto At = [&](int I) { return I < 0 ? Zero : I < Count ? A[I] : Above; };
  Term Whole = Terms.binary(Op::UDiv, Amount, Width);
  Term Bits = Terms.binary(Op::URem, Amount, Width);
  int Step = O == Op::Shl ? -1 : 1;
  auto Moved = [&](int I, int By) {
    return funnel(O, At(I + Step * By), At(I + Step * (By + 1)), Bits);
  };
  for (int I = 0; I < Count; ++I) {
    Result[I] = Moved(I, IsConstant ? Whole->payload() : 0);
    for (int By = 1; !IsConstant && By < Count; ++By)
      Result[I] = Terms.select(Terms.binary(Op::Eq, Whole, By), Moved(I, By),
                               Result[I]);
  }
  return Result;
}

/// Only an unsigned division whose operands fit one limb is known.
Limbs Splitter::divide(Term T) {
  Limbs A = extend(T->operand(0), Op::ZExt, count(T));
  Limbs B = extend(T->operand(1), Op::ZExt, count(T));
  auto IsZero = [&](Term Limb) { return Limb == Zero; };
  if (!all_of(drop_begin(A), IsZero) || !all_of(drop_begin(B), IsZero))
    return Limbs(count(T));
  bool IsQuotient = T->is(Op::UDiv) || T->is(Op::SDiv);
  A[0] = Terms.binary(IsQuotient ? Op::UDiv : Op::URem, A[0], B[0]);
  return A;
}

Term Splitter::compare(Term T) {
  unsigned Count = count(T->operand(0));
  Op Extension = T->is(Op::SLt) ? Op::SExt : Op::ZExt;
  Limbs A = extend(T->operand(0), Extension, Count);
  Limbs B = extend(T->operand(1), Extension, Count);
  return arithmeticFor(T->operand(0)).compare(T->op(), A, B);
}

Limbs Splitter::compute(Term T) {
  unsigned Count = count(T);
  Limbs Result;
  if (T->isOpaque() || T->is(Op::Constant)) {
    for (unsigned Offset = 0; Offset < T->width(); Offset += Width)
      Result.push_back(Terms.zext(
          Terms.extract(T, Offset, std::min(Width, T->width() - Offset)),
          Width));
    return Result;
  }
  Term A = T->operand(0);
  Term B = T->operands().back();
  switch (T->op()) {
  case Op::Trunc:
    Result = split(A);
    Result.truncate(Count);
    return Result;
  case Op::ZExt:
  case Op::SExt:
    return extend(A, T->op(), Count);
  case Op::Concat:
    return arithmeticFor(T).binary(Op::Or, extend(B, Op::ZExt, Count),
                                   shift(Op::Shl, extend(A, Op::ZExt, Count),
                                         Terms.constant(Width, B->width())));
  case Op::Select:
    Result = split(T->operand(1));
    for (auto [IfTrue, IfFalse] : zip_equal(Result, split(B)))
      IfTrue = Terms.select(narrow(A), IfTrue, IfFalse);
    return Result;
  case Op::And:
  case Op::Or:
  case Op::Xor:
  case Op::Add:
    return arithmeticFor(T).binary(T->op(), split(A), split(B));
  case Op::Mul:
    return multiply(T);
  case Op::Shl:
  case Op::LShr:
  case Op::AShr:
    return shift(T->op(),
                 extend(A, T->is(Op::AShr) ? Op::SExt : Op::ZExt, Count),
                 split(B)[0]);
  case Op::UDiv:
  case Op::SDiv:
  case Op::URem:
  case Op::SRem:
    return divide(T);
  default:
    return Limbs(Count);
  }
}

SmallVector<Piece, 2> splitIntoPieces(TermContext &Terms, Term T,
                                      unsigned RegisterWidth) {
  if (!T)
    return {};
  Splitter S(Terms, RegisterWidth);
  if (T->width() <= RegisterWidth)
    return {{T->width(), S.narrow(T)}};
  SmallVector<Piece, 2> Pieces;
  unsigned Left = T->width();
  for (Term Limb : S.split(T)) {
    unsigned Width = std::min(Left, RegisterWidth);
    Pieces.push_back({Width, Terms.trunc(Limb, Width)});
    Left -= Width;
  }
  return Pieces;
}

} // namespace salvor
