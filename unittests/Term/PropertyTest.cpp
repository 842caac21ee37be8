//===- PropertyTest.cpp - Terms agree with the constant folder ------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Term/RandomIR.h"
#include "salvor/Term/Evaluate.h"
#include "salvor/Term/Invert.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace salvor;

namespace {

class TermProperty : public testing::Test {
protected:
  /// An anchor that has \p Value.
  Term input(const APInt &Value) {
    Values.push_back(Value);
    return Terms.opaque(Op::Anchor, Value.getBitWidth(), Values.size() - 1);
  }

  Term lift(const Value *Root) {
    return IR.lift(Terms, Root, [&](const APInt &V) { return input(V); });
  }

  std::optional<APInt> valueOf(Term T) {
    return evaluate(T, [&](Term Leaf) { return Values[Leaf->payload()]; });
  }

  /// A sum of multiples of \p Atom and of two other terms.
  Term randomSum(Term Atom) {
    unsigned Width = Atom->width();
    Term Result = Terms.constant(Random.edge(Width));
    for (Term T : {Atom, input(Random.edge(Width)), input(Random.edge(Width))})
      Result = Terms.add(
          Result, Terms.binary(Op::Mul, T, Terms.constant(Random.edge(Width))));
    return Result;
  }

  Dice Random{1};
  RandomIR IR{Random};
  TermContext Terms;
  std::vector<APInt> Values;
};

TEST_F(TermProperty, LiftedTermsHaveTheFoldedValue) {
  for (unsigned Case = 0; Case < numCases(20000); ++Case) {
    Value *Root = IR.next(1 + (Case % 4));
    // The verifier would take most of the time.
    ASSERT_TRUE(Case > 3000 || IR.isValid());
    Term T = lift(Root);
    ASSERT_TRUE(valueOf(T) == IR.valueOf(Root)) << IR.describe() << spell(T);
  }
  SmallVector<StringRef> Names;
  SplitString("add sub mul udiv sdiv urem srem and or xor shl lshr ashr fadd "
              "fsub fmul fdiv fneg icmp fcmp select freeze trunc zext sext "
              "fpext fptrunc sitofp uitofp fptosi fptoui bitcast ptrtoint "
              "ptrtoaddr inttoptr getelementptr extractvalue extractelement "
              "insertelement shufflevector",
              Names);
  for (StringRef Name : Names)
    EXPECT_TRUE(IR.lifted().contains(Name)) << Name.str();
  Names.clear();
  SplitString("smin smax umin umax sadd.sat uadd.sat ssub.sat usub.sat scmp "
              "ucmp abs ctlz cttz ctpop bswap fshl fshr fabs copysign ptrmask "
              "expect expect.with.probability launder.invariant.group "
              "strip.invariant.group",
              Names);
  for (StringRef Name : Names)
    EXPECT_TRUE(IR.lifted().contains("llvm." + Name.str())) << Name.str();
}

TEST_F(TermProperty, RewritingKeepsTheValue) {
  for (unsigned Case = 0; Case < numCases(10000); ++Case) {
    Value *Root = IR.next(1 + (Case % 3));
    Term T = Terms.rewrite(lift(Root), [&](Term Old) -> std::optional<Term> {
      if (!Old->is(Op::Anchor) || Old->width() == 1)
        return std::nullopt;
      APInt Value = Values[Old->payload()];
      unsigned Cut = 1 + Random.below(Old->width() - 1);
      Term Low = input(Value.trunc(Cut));
      if (Value.isSignedIntN(Cut))
        return Terms.sext(Low, Old->width());
      APInt High = Value.extractBits(Old->width() - Cut, Cut);
      return Terms.concat(Random.oneIn(2) ? input(High) : Terms.constant(High),
                          Low);
    });
    ASSERT_TRUE(valueOf(T) == IR.valueOf(Root)) << IR.describe() << spell(T);
  }
}

TEST_F(TermProperty, ExtractTakesTheNamedBits) {
  for (unsigned Case = 0; Case < numCases(10000); ++Case) {
    Value *Root = Case % 2 ? IR.next(2) : IR.nextWide();
    Term Whole = lift(Root);
    unsigned Offset = Random.below(Whole->width());
    unsigned Width = 1 + Random.below(Whole->width() - Offset);
    Term T = Terms.extract(Whole, Offset, Width);
    ASSERT_TRUE(valueOf(T) == IR.valueOf(Root).extractBits(Width, Offset))
        << IR.describe() << spell(T);
  }
}

TEST_F(TermProperty, NoBitIsSetThatIsNotPossible) {
  unsigned Informative = 0;
  unsigned Cases = numCases(10000);
  for (unsigned Case = 0; Case < Cases; ++Case) {
    anySubterm(lift(IR.next(3)), [&](Term T) {
      std::optional<APInt> Value = valueOf(T);
      EXPECT_FALSE(Value && (Value->getRawData()[0] & ~T->possibleBits()))
          << spell(T);
      Informative +=
          !T->is(Op::Constant) && !T->is(Op::ZExt) &&
          unsigned(popcount(T->possibleBits())) < std::min(T->width(), 64U);
      return HasFailure();
    });
    ASSERT_FALSE(HasFailure());
  }
  EXPECT_GT(Informative, Cases / 2);
}

TEST_F(TermProperty, InvertGivesTheLowBitsOfAPart) {
  unsigned Inverted = 0;
  unsigned Cases = numCases(10000);
  for (unsigned Case = 0; Case < Cases && !HasFailure(); ++Case) {
    Term Whole = lift(IR.next(1 + (Case % 3)));
    if (Case % 2)
      Whole = randomSum(Whole);
    Term Result = input(*valueOf(Whole));
    forEachInvertiblePart(Whole, [&](Term Part) {
      Term Low = invert(Terms, Whole, Result, Part);
      // Widening a float makes a signalling NaN quiet.
      if (!Low || anySubterm(Low, [&](Term T) {
            return T->is(Op::FConvert) &&
                   valueOf(Terms.binary(Op::FEq, T, T))->isZero();
          }))
        return;
      Inverted += anySubterm(Low, [&](Term T) { return T == Result; });
      EXPECT_TRUE(valueOf(Low) == valueOf(Part)->trunc(Low->width()))
          << spell(Part) << " in " << spell(Whole) << " is " << spell(Low);
    });
  }
  EXPECT_GT(Inverted, Cases);
}

TEST_F(TermProperty, CancelRemovesTheAtomAndKeepsTheValue) {
  unsigned Cancelled = 0;
  unsigned Cases = numCases(5000);
  for (unsigned Case = 0; Case < Cases; ++Case) {
    Term Wide = input(Random.edge(Random.pick({8, 32, 33, 64})));
    Term Atom = Terms.trunc(Wide, Random.pick({Wide->width(), 7U}));
    Term Whole = randomSum(Wide);
    Term Target = randomSum(Atom);
    Term T = cancel(Terms, Whole, input(*valueOf(Whole)), Target, Atom);
    if (!T)
      continue;
    ++Cancelled;
    ASSERT_TRUE(valueOf(T) == valueOf(Target)) << spell(T);
    ASSERT_FALSE(anySubterm(T, [&](Term Part) { return Part == Wide; }))
        << spell(T);
  }
  EXPECT_GT(Cancelled, Cases / 3);
}

} // namespace
