//===- SimplifyTest.cpp - Examples of normal forms ------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Term/Evaluate.h"
#include "salvor/Term/Invert.h"
#include "salvor/Term/Lift.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueSymbolTable.h"
#include "llvm/Support/SourceMgr.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace salvor;

namespace {

class NormalForm : public testing::Test {
protected:
  Term times(Term T, uint64_t Factor) {
    return Terms.binary(Op::Mul, T, Factor);
  }

  /// The term of %result in a function of X and Y.
  Term liftResult(const std::string &Body) {
    LLVMContext Context;
    SMDiagnostic Error;
    std::unique_ptr<Module> M =
        parseAssemblyString("@chosen = ifunc void (), ptr @f\n"
                            "define ptr @f(i64 %x, i64 %y) {\n" +
                                Body + "\nret ptr null }",
                            Error, Context);
    if (!M) {
      ADD_FAILURE() << Error.getMessage().str();
      return nullptr;
    }
    std::function<Term(const Value *)> Lift = [&](const Value *V) {
      if (const auto *Parameter = dyn_cast<Argument>(V))
        return Parameter->getArgNo() ? Y : X;
      return lift(Terms, *V, M->getDataLayout(), Lift);
    };
    return Lift(M->getFunction("f")->getValueSymbolTable()->lookup("result"));
  }

  TermContext Terms;
  Term X = Terms.opaque(Op::Anchor, 64, 0);
  Term Y = Terms.opaque(Op::Anchor, 64, 1);
};

TEST_F(NormalForm, SumsAreFlattenedAndSorted) {
  EXPECT_EQ(times(Terms.add(X, 1), 3),
            Terms.add(Terms.add(Terms.binary(Op::Shl, X, 1), 3), X));
  EXPECT_EQ(Terms.sub(Terms.add(Y, X), Y), X);
  EXPECT_EQ(Terms.bitNot(X), Terms.add(Terms.neg(X), -1));
}

TEST_F(NormalForm, LongSumsKeepTheirValue) {
  Term Total = Terms.constant(64, 0);
  for (unsigned Index = 1; Index <= 30; ++Index)
    Total = Terms.add(Total, times(Terms.opaque(Op::Anchor, 64, Index), 2));
  auto Payload = [](Term T) { return APInt(64, T->payload()); };
  EXPECT_TRUE(evaluate(Terms.trunc(Total, 16), Payload) == APInt(16, 930));
}

TEST_F(NormalForm, TruncationMovesInsideASum) {
  EXPECT_EQ(Terms.trunc(Terms.add(X, Y), 32),
            Terms.add(Terms.trunc(X, 32), Terms.trunc(Y, 32)));
}

TEST_F(NormalForm, MasksAndShiftPairsAreExtensions) {
  Term Byte = Terms.trunc(X, 8);
  EXPECT_EQ(Terms.binary(Op::And, X, 255), Terms.zext(Byte, 64));
  EXPECT_EQ(Terms.binary(Op::AShr, Terms.binary(Op::Shl, X, 56), 56),
            Terms.sext(Byte, 64));
}

TEST_F(NormalForm, ComparisonsAreSwappedAndNegated) {
  EXPECT_EQ(Terms.compare(CmpInst::ICMP_SLE, X, Y),
            Terms.bitNot(Terms.compare(CmpInst::ICMP_SGT, X, Y)));
  EXPECT_EQ(Terms.binary(Op::Eq, Terms.sub(X, Y), uint64_t(0)),
            Terms.binary(Op::Eq, Y, X));
}

TEST_F(NormalForm, HalvesComeBackOutOfAWideValue) {
  Term Wide = Terms.concat(X, Y);
  EXPECT_EQ(Terms.extract(Wide, 64, 64), X);
  EXPECT_EQ(Terms.extract(Terms.binary(Op::Shl, Wide, 64), 64, 64), Y);
  Term Product = Terms.binary(Op::Mul, Terms.zext(X, 128), Terms.zext(Y, 128));
  EXPECT_EQ(Terms.trunc(Product, 64), Terms.binary(Op::Mul, X, Y));
}

TEST_F(NormalForm, WhatIsUndefinedIsUnknown) {
  Term Zero = Terms.constant(64, 0);
  EXPECT_EQ(Terms.binary(Op::Shl, X, 64), nullptr);
  EXPECT_EQ(Terms.binary(Op::UDiv, Zero, Zero), nullptr);
  EXPECT_EQ(Terms.add(X, Terms.trunc(Y, 32)), nullptr);
}

TEST_F(NormalForm, OnlyTheChosenSideIsEvaluated) {
  Term Guarded = Terms.select(Terms.binary(Op::Eq, X, uint64_t(0)), Y,
                              Terms.binary(Op::UDiv, Y, X));
  auto Payload = [](Term T) { return APInt(64, T->payload()); };
  EXPECT_TRUE(evaluate(Guarded, Payload) == APInt(64, 1));
}

TEST_F(NormalForm, InvertLosesTheBitsThatAProductShiftsOut) {
  Term Low = invert(Terms, Terms.add(times(X, 4), 5), Y, X);
  EXPECT_EQ(Low, Terms.extract(Terms.add(Y, -5), 2, 62));
}

TEST_F(NormalForm, ALaneIsKnownBesidePoison) {
  std::string Half = "%v = insertelement <2 x i64> poison, i64 %x, i32 1\n";
  EXPECT_EQ(liftResult(Half + "%result = extractelement <2 x i64> %v, i32 1"),
            X);
  EXPECT_EQ(liftResult(Half + "%result = extractelement <2 x i64> %v, i32 0"),
            nullptr);
  EXPECT_EQ(liftResult(Half + "%result = extractelement <2 x i64> %v, i32 2"),
            nullptr);
  EXPECT_EQ(liftResult(Half + "%result = bitcast <2 x i64> %v to i128"),
            nullptr);
}

TEST_F(NormalForm, AnIfuncIsNotItsSymbol) {
  EXPECT_EQ(liftResult("%result = ptrtoint ptr @chosen to i64"), nullptr);
}

} // namespace
