//===- RecordsTest.cpp - Reading what debug records say -------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Dwarf/Records.h"
#include "salvor/Dwarf/Expression.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace llvm::dwarf;
using namespace salvor;

namespace {

class Records : public testing::Test {
protected:
  Term read(ArrayRef<Term> Operands, ArrayRef<uint64_t> Steps,
            bool IsIndirect = false) {
    return readExpression(Terms, *DIExpression::get(Context, Steps), Operands,
                          32, IsIndirect);
  }

  /// Reads \p Steps followed by DW_OP_stack_value.
  Term value(ArrayRef<Term> Operands, SmallVector<uint64_t> Steps) {
    Steps.push_back(DW_OP_stack_value);
    return read(Operands, Steps);
  }

  Term variableAt(Term Address) {
    return Terms.opaque(Op::Load, 32, InPlace, Address);
  }

  LLVMContext Context;
  TermContext Terms;
  Term X = Terms.opaque(Op::Anchor, 32, 0);
  Term Y = Terms.opaque(Op::Anchor, 32, 1);
  Term Pointer = Terms.opaque(Op::Anchor, 64, 2);
};

TEST_F(Records, OperationsHaveTheWidthOfTheirOperands) {
  EXPECT_EQ(value(X, {DW_OP_plus_uconst, 1, DW_OP_constu, 4, DW_OP_shra}),
            Terms.binary(Op::AShr, Terms.add(X, 1), 4));
  EXPECT_EQ(value(X, {DW_OP_constu, uint64_t(-3), DW_OP_div}),
            Terms.binary(Op::SDiv, X, -3));
  EXPECT_EQ(value({X, Y}, {DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_mod}),
            Terms.binary(Op::SRem, X, Y));
}

TEST_F(Records, WidthsThatDisagreeAreUnknown) {
  EXPECT_EQ(
      value({X, Pointer}, {DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus}),
      nullptr);
  EXPECT_EQ(value(X, {DW_OP_constu, uint64_t(1) << 40, DW_OP_mul}), nullptr);
  EXPECT_EQ(value(X, {DW_OP_plus_uconst, uint64_t(1) << 40}), nullptr);
}

TEST_F(Records, AComparisonTakesItsSignFromItsConstant) {
  EXPECT_EQ(value(X, {DW_OP_consts, 7, DW_OP_lt}), Terms.binary(Op::SLt, X, 7));
  EXPECT_EQ(value(X, {DW_OP_constu, 7, DW_OP_lt}), Terms.binary(Op::ULt, X, 7));
  EXPECT_EQ(value({X, Y}, {DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_lt}),
            nullptr);
  EXPECT_EQ(value({X, Y}, {DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_ne}),
            Terms.compare(CmpInst::ICMP_NE, X, Y));
}

TEST_F(Records, ConversionsComeInPairs) {
  auto Extend = [](unsigned From, unsigned To, bool IsSigned) {
    return to_vector(DIExpression::getExtOps(From, To, IsSigned));
  };
  EXPECT_EQ(value(X, Extend(32, 64, true)), Terms.sext(X, 64));
  EXPECT_EQ(value(X, Extend(32, 64, false)), Terms.zext(X, 64));
  EXPECT_EQ(value(X, Extend(32, 8, false)), Terms.trunc(X, 8));
  SmallVector<uint64_t> Twice = Extend(32, 48, true);
  Twice.append(Extend(48, 64, false));
  EXPECT_EQ(value(X, Twice), Terms.zext(Terms.sext(X, 48), 64));
}

TEST_F(Records, ASingleConversionHasItsOwnSign) {
  EXPECT_EQ(value(X, {DW_OP_LLVM_convert, 8, DW_ATE_unsigned,
                      DW_OP_LLVM_convert, 32, DW_ATE_signed}),
            Terms.sext(Terms.trunc(X, 8), 32));
  EXPECT_EQ(value({Pointer, X},
                  {DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_LLVM_convert, 48,
                   DW_ATE_signed, DW_OP_LLVM_convert, 64, DW_ATE_unsigned,
                   DW_OP_plus}),
            Terms.add(Pointer, Terms.zext(Terms.sext(X, 48), 64)));
}

TEST_F(Records, ALoopInvariantIsDividedWithoutSign) {
  EXPECT_EQ(value({X, Y}, {DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_consts,
                           3, DW_OP_div, DW_OP_plus}),
            Terms.add(X, Terms.binary(Op::UDiv, Y, 3)));
  EXPECT_EQ(value({X, Y}, {DW_OP_LLVM_arg, 0, DW_OP_consts, 100, DW_OP_LLVM_arg,
                           1, DW_OP_div, DW_OP_plus}),
            Terms.add(X, Terms.binary(Op::UDiv, Terms.constant(32, 100), Y)));
}

TEST_F(Records, ADivisionOfTwoOperandsHasNoKnownSign) {
  SmallVector<uint64_t> Steps{DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_div};
  EXPECT_EQ(value({X, Y}, Steps), nullptr);
  Term A = Terms.binary(Op::LShr, X, 1);
  Term B = Terms.binary(Op::LShr, Y, 1);
  EXPECT_EQ(value({A, B}, Steps), Terms.binary(Op::UDiv, A, B));
}

TEST_F(Records, ACountOfIterationsSurvivesWrappingOrIsUnknown) {
  auto Count = [&](Term Variable, int64_t Stride) {
    return value(Variable, {DW_OP_consts, 5, DW_OP_minus, DW_OP_consts,
                            uint64_t(Stride), DW_OP_div});
  };
  auto After = [&](unsigned Width, uint64_t Iterations, int64_t Stride) {
    return Count(Terms.constant(Width, 5 + (Iterations * Stride)), Stride);
  };
  EXPECT_EQ(After(32, 1000000000, 7), Terms.constant(32, 1000000000));
  EXPECT_EQ(After(32, 1000000000, -3), Terms.constant(32, 1000000000));
  EXPECT_EQ(After(64, 9, 0x6e3779b97f4a7c15), Terms.constant(64, 9));
  EXPECT_EQ(After(64, 9, -8), Terms.constant(64, 9));
  EXPECT_EQ(Count(X, 4), nullptr);
  EXPECT_EQ(Count(Pointer, int64_t(1) << 61), nullptr);
}

TEST_F(Records, AnInductionVariableGivesOnlyItsOwnLowBits) {
  Term Short = Terms.trunc(X, 16);
  EXPECT_EQ(value(Pointer, {DW_OP_consts, 3, DW_OP_mul}),
            Terms.binary(Op::Mul, Pointer, 3));
  EXPECT_EQ(value(Short, {DW_OP_consts, 3, DW_OP_mul}), nullptr);
  EXPECT_EQ(value(Short, {DW_OP_LLVM_convert, 32, DW_ATE_signed,
                          DW_OP_LLVM_convert, 64, DW_ATE_signed}),
            nullptr);
  EXPECT_EQ(value(Pointer, {DW_OP_constu, 1, DW_OP_shr}), nullptr);
  EXPECT_EQ(
      value(Pointer, {DW_OP_consts, 3, DW_OP_mul, DW_OP_consts, 0, DW_OP_lt}),
      nullptr);
  // A pair of conversions says which width is meant.
  EXPECT_EQ(
      value(Pointer, {DW_OP_consts, 3, DW_OP_mul, DW_OP_LLVM_convert, 16,
                      DW_ATE_signed, DW_OP_LLVM_convert, 32, DW_ATE_signed,
                      DW_OP_constu, 1, DW_OP_shr}),
      Terms.binary(
          Op::LShr,
          Terms.sext(Terms.trunc(Terms.binary(Op::Mul, Pointer, 3), 16), 32),
          1));
}

TEST_F(Records, WithoutStackValueAComputationIsAnAddress) {
  Term Member = Terms.add(Pointer, 8);
  EXPECT_EQ(read(Pointer, {}), Pointer);
  EXPECT_EQ(read(Pointer, {}, /*IsIndirect=*/true), variableAt(Pointer));
  EXPECT_EQ(read(Pointer, {DW_OP_plus_uconst, 8}), variableAt(Member));
  EXPECT_EQ(read(Pointer, {DW_OP_plus_uconst, 8, DW_OP_deref}),
            variableAt(Member));
  EXPECT_EQ(read(Pointer, {DW_OP_deref}, /*IsIndirect=*/true),
            variableAt(Terms.load(64, Pointer)));
  EXPECT_EQ(value(Pointer, {DW_OP_deref_size, 2}), Terms.load(16, Pointer));
  EXPECT_EQ(read(Pointer, {DW_OP_stack_value}, /*IsIndirect=*/true), nullptr);
}

TEST_F(Records, ExtractedBitsAreAValue) {
  uint64_t Field[] = {DW_OP_LLVM_extract_bits_sext, 3, 7};
  auto Extracted = [&](Term T) {
    return Terms.sext(Terms.extract(T, 3, 7), 64);
  };
  EXPECT_EQ(read(Pointer, Field), Extracted(Pointer));
  EXPECT_EQ(read(Pointer, Field, /*IsIndirect=*/true),
            Extracted(Terms.load(16, Pointer)));
}

TEST_F(Records, WhatIsNotUnderstoodIsUnknown) {
  EXPECT_EQ(value(X, {DW_OP_LLVM_entry_value, 1}), nullptr);
  EXPECT_EQ(value(X, {DW_OP_plus}), nullptr);
  EXPECT_EQ(value(X, {DW_OP_LLVM_arg, 1}), nullptr);
}

} // namespace
