//===- BitBlasting.cpp - Comparing terms bit by bit -----------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each bit of a term becomes a Boolean function of the bits of its inputs, in a
// decision diagram. The high bits of all inputs are tested before the low ones,
// which keeps sums and comparisons linear in the width.
//
// A product of two variables, a division and a floating-point operation are
// uninterpreted. Terms that contain one can be proved equal, but not different.
//
//===----------------------------------------------------------------------===//

#include "Term/BitBlasting.h"
#include "Term/DecisionDiagram.h"
#include "salvor/Term/Evaluate.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetOperations.h"
#include <map>

using namespace llvm;

namespace salvor {

/// The steps of the decision diagram that one comparison may take.
constexpr unsigned MaxSteps = 8000;
constexpr unsigned MaxTermSize = 200, MaxWidth = 128;
/// A product with a constant is expanded to at most so many additions.
constexpr unsigned MaxPartialProducts = 3;

std::pair<uint64_t, uint64_t> identifyInput(Term T) {
  if (!T->is(Op::Load))
    return {T->id(), 0};
  Term Base = T->operand(0);
  uint64_t Offset = 0;
  if (Base->is(Op::Add) && Base->operand(1)->is(Op::Constant)) {
    Offset = Base->operand(1)->value().sextOrTrunc(64).getZExtValue();
    Base = Base->operand(0);
  }
  uint64_t Memory = T->operands().size() == 2 ? T->operand(1)->id() + 2 : 1;
  return {Memory << 32 | Base->id(), Offset};
}

namespace {

using Node = DecisionDiagram::Node;
using TermSet = SmallDenseSet<Term, 16>;
/// The least significant bit is the first.
using Bits = SmallVector<Node, 32>;
constexpr Node False = DecisionDiagram::False, True = DecisionDiagram::True;

class BitBlaster {
public:
  /// The terms in \p Abstracted count as inputs.
  BitBlaster(DecisionDiagram &Diagram, const TermSet &Abstracted)
      : Diagram(Diagram), Abstracted(Abstracted) {}

  BitComparison compare(Term Candidate, Term Expected);

private:
  struct Encoding {
    Bits Value;
    Node IsDefined = True;
  };

  Encoding encode(Term T);
  Encoding encodeOperation(Term T);
  Encoding createInput(Term T, bool MayBeUndefined);
  Encoding applyUninterpreted(Term T, Bits A, Bits B);
  std::optional<Bits> interpret(Term T, Bits A, const Bits &B);
  Bits add(const Bits &A, const Bits &B, bool Subtracts = false);
  std::optional<Bits> multiply(const Bits &A, APInt Factor);
  Bits shift(Op O, Bits A, const Bits &Amount);
  Bits select(Node Condition, Bits IfTrue, const Bits &IfFalse);
  Node testEqual(const Bits &A, const Bits &B);
  Node testLess(const Bits &A, const Bits &B, bool IsSigned);

  DecisionDiagram &Diagram;
  const TermSet &Abstracted;
  DenseMap<Term, Encoding> Encodings;
  /// By input, byte offset and bit.
  DenseMap<std::tuple<uint64_t, uint64_t, unsigned>, Node> InputBits;
  std::map<std::tuple<Op, unsigned, Bits, Bits>, Encoding> Applications;
  SmallVector<Node, 8> Overflows;
  /// Whether every assignment of the variables is an input of the terms.
  bool IsExact = true;
};

} // namespace

static Bits encodeConstant(const APInt &Value) {
  Bits Result;
  for (unsigned Index : seq(Value.getBitWidth()))
    Result.push_back(Value[Index] ? True : False);
  return Result;
}

static Bits shiftByConstant(Op O, const Bits &A, uint64_t Amount) {
  Bits Result(A.size(), O == Op::AShr ? A.back() : False);
  if (Amount < A.size() && O == Op::Shl)
    copy(drop_end(A, Amount), Result.begin() + Amount);
  else if (Amount < A.size())
    copy(drop_begin(A, Amount), Result.begin());
  return Result;
}

Bits BitBlaster::add(const Bits &A, const Bits &B, bool Subtracts) {
  Bits Result;
  Node Carry = Subtracts ? True : False;
  Node PreviousCarry = Carry;
  for (auto [Left, Operand] : zip(A, B)) {
    Node Right = Subtracts ? Diagram.makeNot(Operand) : Operand;
    Node Differs = Diagram.makeXor(Left, Right);
    Result.push_back(Diagram.makeXor(Differs, Carry));
    PreviousCarry =
        std::exchange(Carry, Diagram.makeSelect(Differs, Carry, Left));
  }
  Overflows.push_back(Diagram.makeXor(Carry, PreviousCarry));
  return Result;
}

/// A run of ones in \p Factor costs one subtraction and one addition.
std::optional<Bits> BitBlaster::multiply(const Bits &A, APInt Factor) {
  SmallVector<std::pair<unsigned, bool>, MaxPartialProducts> Digits;
  while (!Factor.isZero()) {
    if (Digits.size() == MaxPartialProducts)
      return std::nullopt;
    unsigned Index = Factor.countr_zero();
    bool Subtracts = Index + 1 < A.size() && Factor[Index + 1];
    APInt Digit = APInt::getOneBitSet(A.size(), Index);
    Factor += Subtracts ? Digit : -Digit;
    Digits.emplace_back(Index, Subtracts);
  }
  Bits Result(A.size(), False);
  for (auto [Index, Subtracts] : Digits)
    Result = add(Result, shiftByConstant(Op::Shl, A, Index), Subtracts);
  return Result;
}

/// The result is arbitrary if \p Amount is the width or more.
Bits BitBlaster::shift(Op O, Bits A, const Bits &Amount) {
  for (unsigned Index : seq(Log2_32_Ceil(A.size())))
    A = select(Amount[Index], shiftByConstant(O, A, 1U << Index), A);
  return A;
}

Bits BitBlaster::select(Node Condition, Bits IfTrue, const Bits &IfFalse) {
  for (auto [Bit, Other] : zip(IfTrue, IfFalse))
    Bit = Diagram.makeSelect(Condition, Bit, Other);
  return IfTrue;
}

Node BitBlaster::testEqual(const Bits &A, const Bits &B) {
  Node Result = True;
  for (auto [Left, Right] : zip(A, B))
    if (Left != Right)
      Result = Diagram.makeSelect(Diagram.makeXor(Left, Right), False, Result);
  return Result;
}

Node BitBlaster::testLess(const Bits &A, const Bits &B, bool IsSigned) {
  Node Result = False;
  for (const auto &[Index, Left, Right] : enumerate(A, B))
    Result = Diagram.makeSelect(
        Diagram.makeXor(Left, Right),
        IsSigned && Index + 1 == A.size() ? Left : Right, Result);
  return Result;
}

/// The bits of \p T for the operands \p A and \p B, unless the diagram of its
/// operation would be too large.
std::optional<Bits> BitBlaster::interpret(Term T, Bits A, const Bits &B) {
  Term Last = T->operands().back();
  switch (T->op()) {
  case Op::Add:
    return add(A, B);
  case Op::Mul:
    return Last->is(Op::Constant) ? multiply(A, Last->value()) : std::nullopt;
  case Op::SDiv:
  case Op::SRem: {
    if (!Last->is(Op::Constant) || !Last->value().isPowerOf2() ||
        Last->value().isNegative())
      return std::nullopt;
    // The quotient is rounded towards zero.
    unsigned Amount = Last->value().logBase2();
    Bits Bias(Amount, A.back());
    Bias.resize(A.size(), False);
    Bits Quotient = shiftByConstant(Op::AShr, add(A, Bias), Amount);
    return T->is(Op::SDiv) ? Quotient
                           : add(A, shiftByConstant(Op::Shl, Quotient, Amount),
                                 /*Subtracts=*/true);
  }
  case Op::And:
  case Op::Or:
  case Op::Xor:
    for (auto [Bit, Other] : zip(A, B)) {
      if (T->is(Op::Xor))
        Bit = Diagram.makeXor(Bit, Other);
      else
        Bit = T->is(Op::And) ? Diagram.makeAnd(Bit, Other)
                             : Diagram.makeOr(Bit, Other);
    }
    return A;
  case Op::Shl:
  case Op::LShr:
  case Op::AShr:
    if (!Last->is(Op::Constant) && !T->operand(0)->is(Op::Constant))
      return std::nullopt;
    return shift(T->op(), A, B);
  case Op::Eq:
    return Bits{testEqual(A, B)};
  case Op::ULt:
  case Op::SLt:
    return Bits{testLess(A, B, T->is(Op::SLt))};
  case Op::Concat:
    A.insert(A.begin(), B.begin(), B.end());
    return A;
  case Op::Trunc:
  case Op::ZExt:
  case Op::SExt:
    A.resize(T->width(), T->is(Op::SExt) ? Node(A.back()) : False);
    return A;
  default:
    return std::nullopt;
  }
}

/// New variables for the bits that \p T can have.
BitBlaster::Encoding BitBlaster::createInput(Term T, bool MayBeUndefined) {
  IsExact = false;
  Encoding Result{{}, MayBeUndefined ? Diagram.createVariable(0) : True};
  for (unsigned Index : seq(T->width()))
    Result.Value.push_back(Index >= 64 || (T->possibleBits() >> Index) & 1
                               ? Diagram.createVariable(Index)
                               : False);
  return Result;
}

/// Whether the operation of \p T has no result for some operands.
static bool isPartial(Term T) {
  if (T->op() < Op::UDiv || T->op() > Op::SRem)
    return T->is(Op::FPToSI) || T->is(Op::FPToUI);
  Term Divisor = T->operand(1);
  return !Divisor->is(Op::Constant) || Divisor->value().isZero() ||
         Divisor->value().isAllOnes();
}

/// The reciprocal of the float \p Divisor, if that is an exact constant.
static std::optional<APInt> findExactReciprocal(Term Divisor) {
  if (!Divisor->is(Op::Constant) || !isFloatWidth(Divisor->width()))
    return std::nullopt;
  APFloat Value(Divisor->width() == 32 ? APFloat::IEEEsingle()
                                       : APFloat::IEEEdouble(),
                Divisor->value());
  APFloat Reciprocal = Value;
  return Value.getExactInverse(&Reciprocal)
             ? std::optional(Reciprocal.bitcastToAPInt())
             : std::nullopt;
}

/// All that is known of the operation is that equal operands give equal
/// results, once it is in a canonical form.
BitBlaster::Encoding BitBlaster::applyUninterpreted(Term T, Bits A, Bits B) {
  Op O = T->op();
  unsigned Width = T->width();
  if (auto Reciprocal =
          O == Op::FDiv ? findExactReciprocal(T->operand(1)) : std::nullopt) {
    O = Op::FMul;
    B = encodeConstant(*Reciprocal);
  }
  if (A.back() == False && B.back() == False)
    for (auto [Signed, Unsigned] : {std::pair{Op::SDiv, Op::UDiv},
                                    {Op::SRem, Op::URem},
                                    {Op::SIToFP, Op::UIToFP}})
      O = O == Signed ? Unsigned : O;
  // An unsigned division does not depend on the leading zeros of its operands.
  if (O == Op::UDiv || O == Op::URem) {
    for (Bits *Operand : {&A, &B})
      while (!Operand->empty() && Operand->back() == False)
        Operand->pop_back();
    Width = A.size();
  }
  // As in LLVM, the payload of a NaN does not prevent commutation.
  if (is_contained({Op::Mul, Op::FAdd, Op::FMul, Op::FEq}, O) && B < A)
    std::swap(A, B);
  auto [It, IsNew] = Applications.try_emplace({O, Width, A, B});
  if (IsNew) {
    It->second = createInput(T, isPartial(T));
    It->second.Value.truncate(Width);
  }
  Encoding Result = It->second;
  Result.Value.resize(T->width(), False);
  return Result;
}

BitBlaster::Encoding BitBlaster::encodeOperation(Term T) {
  Encoding A = encode(T->operand(0));
  Encoding B = encode(T->operands().back());
  if (T->is(Op::Select)) {
    Encoding IfTrue = encode(T->operand(1));
    return {select(A.Value[0], IfTrue.Value, B.Value),
            Diagram.makeAnd(
                A.IsDefined,
                Diagram.makeSelect(A.Value[0], IfTrue.IsDefined, B.IsDefined))};
  }
  std::optional<Bits> Value = interpret(T, A.Value, B.Value);
  Encoding Result =
      Value ? Encoding{*Value} : applyUninterpreted(T, A.Value, B.Value);
  if (T->op() >= Op::Shl && T->op() <= Op::AShr)
    Result.IsDefined =
        testLess(B.Value, encodeConstant(APInt(T->width(), T->width())),
                 /*IsSigned=*/false);
  Result.IsDefined = Diagram.makeAnd(Result.IsDefined,
                                     Diagram.makeAnd(A.IsDefined, B.IsDefined));
  return Result;
}

BitBlaster::Encoding BitBlaster::encode(Term T) {
  if (T->is(Op::Constant))
    return {encodeConstant(T->value())};
  if (auto It = Encodings.find(T); It != Encodings.end())
    return It->second;
  Encoding Result;
  if (T->isOpaque()) {
    auto [Input, Offset] = identifyInput(T);
    for (unsigned Index : seq(T->width())) {
      auto [It, IsNew] =
          InputBits.try_emplace({Input, Offset + (Index / 8), Index % 8});
      if (IsNew)
        It->second = Diagram.createVariable(Index);
      Result.Value.push_back(It->second);
    }
  } else if (Abstracted.contains(T) || any_of(T->operands(), [](Term Operand) {
               return Operand->width() > MaxWidth;
             })) {
    Result = createInput(T, /*MayBeUndefined=*/true);
  } else {
    Result = encodeOperation(T);
  }
  Encodings[T] = Result;
  return Result;
}

BitComparison BitBlaster::compare(Term Candidate, Term Expected) {
  Encoding A = encode(Candidate);
  Encoding B = encode(Expected);
  Node IsEqual = testEqual(A.Value, B.Value);
  if (Diagram.makeSelect(B.IsDefined, Diagram.makeAnd(A.IsDefined, IsEqual),
                         True) == True &&
      !Diagram.isExhausted())
    return BitComparison::Equal;
  if (!IsExact)
    return BitComparison::Unknown;
  Node Counterexamples = Diagram.makeSelect(
      IsEqual, False, Diagram.makeAnd(A.IsDefined, B.IsDefined));
  for (Node Overflow : Overflows)
    Counterexamples = Diagram.makeSelect(Overflow, False, Counterexamples);
  return Counterexamples == False || Diagram.isExhausted()
             ? BitComparison::Unknown
             : BitComparison::Different;
}

/// The operations in \p T, without those in the operands of its opaque terms.
static TermSet findOperations(Term T) {
  TermSet Found;
  for (SmallVector<Term, 16> Pending{T}; !Pending.empty();)
    if (Term Next = Pending.pop_back_val(); !Next->isOpaque() &&
                                            !Next->is(Op::Constant) &&
                                            Found.insert(Next).second)
      append_range(Pending, Next->operands());
  return Found;
}

BitComparison compareBits(Term Candidate, Term Expected) {
  if (Candidate == Expected)
    return BitComparison::Equal;
  if (Expected->width() > MaxWidth)
    return BitComparison::Unknown;
  TermSet Shared = findOperations(Expected);
  TermSet Others = findOperations(Candidate);
  if (Shared.size() + Others.size() > MaxTermSize)
    return BitComparison::Unknown;
  // Most proofs do not depend on the operations that both terms have.
  set_intersect(Shared, Others);
  DecisionDiagram Diagram(MaxSteps);
  if (!Shared.empty() &&
      BitBlaster(Diagram, Shared).compare(Candidate, Expected) ==
          BitComparison::Equal)
    return BitComparison::Equal;
  Shared.clear();
  return BitBlaster(Diagram, Shared).compare(Candidate, Expected);
}

} // namespace salvor
