//===- Invert.cpp - Recovering a part of a term from the whole ------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Term/Invert.h"
#include "Term/Shapes.h"

using namespace llvm;

namespace salvor {

/// How many operations lie between a whole and a part, at most.
constexpr unsigned MaxDepth = 4;

/// The parts of \p T from which one invertible step leads to it.
static SmallVector<Term, 4> partsOf(Term T) {
  SmallVector<Term, 4> Parts;
  if (isSum(T)) {
    for (const Sum::Addend &A : Sum(T).Addends)
      Parts.push_back(A.Atom);
    return Parts;
  }
  if (is_contained({Op::Xor, Op::Concat, Op::Trunc, Op::ZExt, Op::SExt},
                   T->op()) ||
      (T->is(Op::FConvert) && T->width() > T->operand(0)->width()))
    for (Term Operand : T->operands())
      if (!Operand->is(Op::Constant))
        Parts.push_back(Operand);
  return Parts;
}

static void visitParts(Term T, unsigned Depth, function_ref<void(Term)> Visit) {
  for (Term Part : partsOf(T)) {
    Visit(Part);
    if (Depth > 1)
      visitParts(Part, Depth - 1, Visit);
  }
}

void forEachInvertiblePart(Term Whole, function_ref<void(Term)> Visit) {
  visitParts(Whole, MaxDepth, Visit);
}

static uint64_t inverseOfOdd(uint64_t Odd) {
  return APInt(64, Odd).multiplicativeInverse().getZExtValue();
}

/// The low bits of \p Part, one step below \p T, whose low bits are \p Low.
static Term invertStep(TermContext &Terms, Term T, Term Low, Term Part) {
  unsigned Bits = Low->width();
  if (isSum(T)) {
    Sum Rest(T);
    uint64_t Factor = Rest.factorOf(Part);
    unsigned Shift = countr_zero(Factor);
    if (Shift >= Bits)
      return nullptr;
    Rest.add(Part, -Factor);
    Term Product = Terms.sub(Low, Terms.trunc(Terms.sum(Rest), Bits));
    // A negative factor is kept apart so that the constants stay small.
    auto Odd = SignExtend64(Factor, T->width()) >> Shift;
    if (Odd < 0)
      Product = Terms.neg(Product);
    Term Shifted = Terms.binary(Op::LShr, Product, Shift);
    return Terms.binary(Op::Mul, Terms.trunc(Shifted, Bits - Shift),
                        inverseOfOdd(AbsoluteValue(Odd)));
  }
  if (T->is(Op::Xor))
    return Terms.binary(Op::Xor, Low,
                        Terms.trunc(T->operand(T->operand(0) == Part), Bits));
  if (T->is(Op::FConvert))
    return Bits == T->width() ? Terms.convert(Op::FConvert, Low, Part->width())
                              : nullptr;
  unsigned Offset = Part == T->operands().back() ? 0 : T->operand(1)->width();
  if (Offset >= Bits)
    return nullptr;
  return Terms.extract(Low, Offset, std::min(Bits - Offset, Part->width()));
}

static bool leadsTo(Term T, Term Part, unsigned Depth) {
  return T == Part || (Depth && any_of(partsOf(T), [&](Term Next) {
                         return leadsTo(Next, Part, Depth - 1);
                       }));
}

Term invert(TermContext &Terms, Term Whole, Term Value, Term Part) {
  for (unsigned Depth = MaxDepth; Value && Whole != Part; --Depth) {
    SmallVector<Term, 4> Parts = partsOf(Whole);
    auto *Next = find_if(
        Parts, [&](Term T) { return Depth && leadsTo(T, Part, Depth - 1); });
    if (Next == Parts.end())
      return nullptr;
    Value = invertStep(Terms, Whole, Value, *Next);
    Whole = *Next;
  }
  return Value;
}

Term cancel(TermContext &Terms, Term Whole, Term Value, Term Target,
            Term Atom) {
  unsigned Width = Target->width();
  Term Low = Width <= 64 ? Terms.trunc(Whole, Width) : nullptr;
  if (!Low)
    return nullptr;
  Sum Result(Target);
  uint64_t Has = Sum(Low).factorOf(Atom);
  uint64_t Wants = Result.factorOf(Atom);
  int Shift = countr_zero(Has);
  if (!Has || !Wants || Shift > countr_zero(Wants))
    return nullptr;
  uint64_t Times = (SignExtend64(Wants, Width) >> Shift) *
                   inverseOfOdd(SignExtend64(Has, Width) >> Shift);
  Result.add(Low, -Times);
  Result.add(Terms.trunc(Value, Width), Times);
  return Terms.sum(Result);
}

} // namespace salvor
