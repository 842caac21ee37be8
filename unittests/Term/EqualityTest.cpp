//===- EqualityTest.cpp - Proving and refuting equalities -----------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Term/Equality.h"
#include "Term/BitBlasting.h"
#include "Term/RandomIR.h"
#include "salvor/Term/Evaluate.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace salvor;

namespace {

class Equality : public testing::Test {
protected:
  /// A term of \p Width bits over two inputs of 4 bits.
  Term generateTerm(unsigned Width, unsigned Depth) {
    if (!Depth)
      return Random.oneIn(3)
                 ? Terms.constant(Random.edge(Width))
                 : Terms.zext(Terms.opaque(Op::Anchor, 4, Random.below(2)),
                              Width);
    auto GenerateOperand = [&](unsigned OperandWidth) {
      return generateTerm(OperandWidth, Random.below(Depth));
    };
    unsigned OtherWidth = 1 + Random.below(6);
    Term Result = nullptr;
    if (Random.oneIn(6)) {
      Term Condition = GenerateOperand(1);
      Term IfTrue = GenerateOperand(Width);
      Result = Terms.select(Condition, IfTrue, GenerateOperand(Width));
    } else if (Random.oneIn(6)) {
      Term Operand = GenerateOperand(OtherWidth);
      Result = Terms.sext(
          Random.oneIn(2) ? Operand : Terms.concat(Operand, GenerateOperand(2)),
          Width);
    } else {
      Op O = Random.pick({Op::Add, Op::Mul, Op::UDiv, Op::SDiv, Op::URem,
                          Op::SRem, Op::And, Op::Or, Op::Xor, Op::Shl, Op::LShr,
                          Op::AShr, Op::Eq, Op::ULt, Op::SLt});
      unsigned OperandWidth = O >= Op::Eq ? OtherWidth : Width;
      Term Left = GenerateOperand(OperandWidth);
      Result = Terms.zext(Terms.binary(O, Left, GenerateOperand(OperandWidth)),
                          Width);
    }
    return Result ? Result : GenerateOperand(Width);
  }

  Dice Random{1};
  TermContext Terms;
  Term X = Terms.opaque(Op::Anchor, 32, 0);
  Term Y = Terms.opaque(Op::Anchor, 32, 1);
  Term Sum = Terms.add(X, Y);
  /// Equal to Sum, in a form that is not simplified to it.
  Term SumOfBits =
      Terms.add(Terms.binary(Op::Or, X, Y), Terms.binary(Op::And, X, Y));
};

TEST_F(Equality, ProvesIdentitiesThatTheSimplifierMisses) {
  Term One = Terms.constant(32, 1);
  Term Bias = Terms.binary(Op::LShr, Terms.binary(Op::AShr, X, 31), 30);
  for (auto [A, B] : {std::pair{Sum, SumOfBits},
                      {Terms.select(Terms.binary(Op::SLt, X, Y), X, Y),
                       Terms.select(Terms.binary(Op::SLt, Y, X), Y, X)},
                      {Terms.sub(Terms.binary(Op::Shl, One, Y), One),
                       Terms.bitNot(Terms.binary(Op::Shl, Terms.neg(One), Y))},
                      {Terms.binary(Op::SDiv, X, 4),
                       Terms.binary(Op::AShr, Terms.add(X, Bias), 2)},
                      {Terms.binary(Op::UDiv, Sum, Y),
                       Terms.binary(Op::UDiv, SumOfBits, Y)}}) {
    ASSERT_NE(A, B);
    EXPECT_TRUE(proveEqual(A, B)) << spell(A);
    EXPECT_TRUE(proveEqual(B, A)) << spell(A);
    EXPECT_FALSE(canDiffer(A, B)) << spell(A);
  }
}

TEST_F(Equality, ProvesCanonicalFormsOfUninterpretedOperations) {
  Term Positive = Terms.binary(Op::LShr, X, 1);
  EXPECT_TRUE(proveEqual(Terms.zext(Terms.binary(Op::UDiv, Positive, 7), 64),
                         Terms.binary(Op::SDiv, Terms.zext(Positive, 64), 7)));
  EXPECT_NE(
      compareBits(Terms.binary(Op::UDiv, X, 7), Terms.binary(Op::SDiv, X, 7)),
      BitComparison::Equal);
  auto CompareDivision = [&](float Divisor) {
    return compareBits(
        Terms.binary(Op::FMul, X, llvm::bit_cast<uint32_t>(1 / Divisor)),
        Terms.binary(Op::FDiv, X, llvm::bit_cast<uint32_t>(Divisor)));
  };
  EXPECT_EQ(CompareDivision(4), BitComparison::Equal);
  EXPECT_EQ(CompareDivision(3), BitComparison::Unknown);
}

TEST_F(Equality, RefutesDifferencesInSignsAndUpperBits) {
  for (auto [A, B] :
       {std::pair{Terms.binary(Op::AShr, X, 1), Terms.binary(Op::LShr, X, 1)},
        {Terms.binary(Op::And, X, 0xffff), X},
        {Terms.binary(Op::SLt, X, Y), Terms.binary(Op::ULt, X, Y)}}) {
    EXPECT_TRUE(canDiffer(A, B));
    EXPECT_FALSE(proveEqual(A, B));
  }
}

TEST_F(Equality, RefutesADifferenceOnRareInputs) {
  Term IsRare = Terms.binary(Op::Eq, X, 0x12345678);
  for (auto [A, B] :
       {std::pair{Y, Terms.binary(Op::Or, Y, Terms.zext(IsRare, 32))},
        {Terms.binary(Op::SLt, X, 1000), Terms.binary(Op::SLt, X, 1001)}}) {
    EXPECT_TRUE(canDiffer(A, B));
    EXPECT_FALSE(proveEqual(A, B));
    EXPECT_FALSE(proveEqual(B, A));
  }
}

TEST_F(Equality, SignedOverflowNeitherRefutesNorProves) {
  Term Narrow = Terms.sext(Terms.add(X, 1), 64);
  Term Wide = Terms.add(Terms.sext(X, 64), 1);
  EXPECT_FALSE(canDiffer(Wide, Narrow));
  EXPECT_FALSE(proveEqual(Wide, Narrow));
}

TEST_F(Equality, RequiresKnownInputsAndEqualWidths) {
  EXPECT_FALSE(canDiffer(Sum, X));
  EXPECT_TRUE(canDiffer(X, Sum));
  EXPECT_FALSE(proveEqual(Terms.zext(X, 64), X));
}

TEST_F(Equality, CandidateMustBeDefinedWhereExpectedIs) {
  Term Shifted = Terms.binary(Op::Shl, Terms.constant(32, 1), Y);
  Term Guarded = Terms.select(Terms.binary(Op::ULt, Y, 32), Shifted,
                              Terms.constant(32, 0));
  EXPECT_TRUE(proveEqual(Guarded, Shifted));
  EXPECT_FALSE(proveEqual(Shifted, Guarded));
}

TEST_F(Equality, OverlappingLoadsReadTheSameBytes) {
  Term Address = Terms.opaque(Op::Anchor, 64, 2);
  Term Upper = Terms.extract(Terms.load(64, Address), 32, 32);
  EXPECT_TRUE(proveEqual(Upper, Terms.load(32, Terms.add(Address, 4))));
  EXPECT_TRUE(canDiffer(Upper, Terms.load(32, Address)));
}

TEST_F(Equality, ExhaustedWorkProvesNothing) {
  Term Address = Terms.opaque(Op::Anchor, 64, 2);
  // The diagram of a sum of distant bits has exponential size.
  Term Mixed = Terms.add(Address, Terms.binary(Op::LShr, Address, 29));
  EXPECT_EQ(compareBits(
                Mixed, Terms.add(Address, Terms.binary(Op::LShr, Address, 31))),
            BitComparison::Unknown);
}

TEST_F(Equality, BitComparisonAgreesWithExhaustiveEvaluation) {
  unsigned ProvedCount = 0;
  unsigned RefutedCount = 0;
  for (unsigned Case = 0; Case < numCases(20000); ++Case) {
    unsigned Width = 1 + Random.below(5);
    Term Candidate = generateTerm(Width, 1 + (Case % 4));
    Term Expected = generateTerm(Width, 1 + (Case % 3));
    BitComparison Result = compareBits(Candidate, Expected);
    if (Candidate == Expected || Result == BitComparison::Unknown)
      continue;
    bool IsProved = Result == BitComparison::Equal;
    ++(IsProved ? ProvedCount : RefutedCount);
    bool HasCounterexample = any_of(seq(256U), [&](unsigned Inputs) {
      auto GetInput = [&](Term T) -> std::optional<APInt> {
        return APInt(4, (Inputs >> (4 * T->payload())) & 15);
      };
      std::optional<APInt> Actual = evaluate(Candidate, GetInput);
      std::optional<APInt> Value = evaluate(Expected, GetInput);
      return Value && (Actual || IsProved) && Actual != Value;
    });
    ASSERT_NE(IsProved, HasCounterexample)
        << spell(Candidate) << " and " << spell(Expected);
  }
  EXPECT_GT(ProvedCount, 100U);
  EXPECT_GT(RefutedCount, 100U);
}

} // namespace
