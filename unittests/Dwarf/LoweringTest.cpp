//===- LoweringTest.cpp - Expressions give the exact value ----------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dwarf/Interpreter.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "gtest/gtest.h"
#include <cmath>

using namespace llvm;
using namespace llvm::dwarf;
using namespace salvor;

namespace {

/// Whether \p Bits are those of a float or a double that is a NaN.
bool isNaN(const APInt &Bits) {
  return (Bits.getBitWidth() == 32 && std::isnan(Bits.bitsToFloat())) ||
         (Bits.getBitWidth() == 64 && std::isnan(Bits.bitsToDouble()));
}

/// Whether \p R is unavailable because of a float or a double that is less than
/// twice the smallest normal one.
bool isTiny(const Reading &R) {
  double Size = std::abs(R.RejectedFloat.value_or(0));
  return Size > 0 &&
         (Size < 0x1p-1021 || (Size >= 0x1p-149 && Size < 0x1p-125));
}

class Lowering : public testing::Test {
protected:
  /// Expects that \p T, if it is lowered, reads as \p Expected. \p Root is the
  /// tree that it comes from, if any.
  bool lowers(Term T, const APInt &Expected, const Machine &In,
              Value *Root = nullptr) {
    auto Check = [&](const Reading &R) {
      if (R.Error == Unavailable && (isNaN(Expected) || isTiny(R)))
        return;
      EXPECT_TRUE(R.Error.empty() && R.Lost.isZero() &&
                  APInt::isSameValue(R.Bits, Expected))
          << R.Error << '\n'
          << (Root ? IR.describe() : "") << spell(T);
    };
    ExpressionOptions Options{.IsRelocatable = Random.oneIn(2)};
    if (auto Plain =
            lowerLocation(Piece{T->width(), T}, {.HasSharedEntries = false}))
      Check(readLocation(*Plain, T->width(), In));
    if (auto Computed = lowerValue(T, Options))
      Check(readValue(*Computed, In));
    auto Location = lowerLocation(Piece{T->width(), T}, Options);
    if (Location)
      Check(readLocation(*Location, T->width(), In));
    return Location.has_value();
  }

  /// The number of 64-bit words of \p Root that are not lowered.
  unsigned countLostWords(Value *Root) {
    Machine Fresh(Terms, Random, Global);
    Term T = locate(Terms, IR, Root, Fresh);
    unsigned Lost = 0;
    for (unsigned Offset = 0; Offset < T->width(); Offset += 64) {
      unsigned Width = std::min(64U, T->width() - Offset);
      Lost += !lowers(Terms.extract(T, Offset, Width),
                      IR.valueOf(Root).extractBits(Width, Offset), Fresh, Root);
    }
    return Lost;
  }

  Reading read(Term T, ExpressionOptions Options = {}) {
    return readLocation(lowerLocation(Piece{T->width(), T}, Options).value(),
                        T->width(), State);
  }

  static std::vector<uint8_t> bytesOf(ArrayRef<Piece> Pieces) {
    DwarfExpression E = lowerLocation(Pieces, {}).value_or(DwarfExpression());
    return {E.Bytes.begin(), E.Bytes.end()};
  }

  using Bytes = std::vector<uint8_t>;

  Dice Random{2};
  RandomIR IR{Random};
  TermContext Terms;
  const GlobalValue &Global = addGlobal(IR.module());
  Machine State{Terms, Random, Global};
  Term Rbx = Terms.opaque(Op::Register, 64, 3);
  Term Ebx = Terms.trunc(Rbx, 32);
};

TEST_F(Lowering, RandomTermsHaveTheFoldedValue) {
  unsigned Cases = numCases(6000);
  for (auto [Depth, Percent] : {std::pair{1, 95}, {2, 90}, {3, 82}}) {
    unsigned Lowered = 0;
    for (unsigned Case = 0; Case < Cases && !HasFailure(); ++Case)
      Lowered += !countLostWords(IR.next(Depth));
    RecordProperty("LoweredAtDepth" + std::to_string(Depth), Lowered);
    EXPECT_GE(100.0 * Lowered / Cases, Percent) << "at depth " << Depth;
  }
}

TEST_F(Lowering, BothHalvesOfWideOperationsAreLowered) {
  unsigned Cases = numCases(5000);
  unsigned Lost = 0;
  for (unsigned Case = 0; Case < Cases && !HasFailure(); ++Case)
    Lost += countLostWords(IR.nextWide());
  // A product of operands that take many bytes to reach is too long.
  RecordProperty("Lost", Lost);
  EXPECT_LE(Lost, Cases / 40);
}

TEST_F(Lowering, HighHalfOfAProductOfRegistersIsLowered) {
  for (unsigned Case = 0; Case < numCases(500) && !HasFailure(); ++Case) {
    Machine Fresh(Terms, Random, Global);
    APInt A = Random.edge(64);
    APInt B = Random.edge(64);
    Term X = Fresh.inRegister(A);
    Term Y = Fresh.inRegister(B);
    auto High = [&](Op Extend) {
      Term Wide = Terms.convert(Extend, X, 128);
      return Terms.extract(
          Terms.binary(Op::Mul, Wide, Terms.convert(Extend, Y, 128)), 64, 64);
    };
    EXPECT_TRUE(lowers(High(Op::ZExt), APIntOps::mulhu(A, B), Fresh));
    EXPECT_TRUE(lowers(High(Op::SExt), APIntOps::mulhs(A, B), Fresh));
  }
}

TEST_F(Lowering, ProceduresTurnAnyBitsIntoTheirFloat) {
  for (unsigned Case = 0; Case < numCases(400) && !HasFailure(); ++Case) {
    unsigned Width = Random.pick({32, 64});
    APInt Bits = Random.floatEdge(Width);
    Term One = Terms.convert(Op::SIToFP, Terms.constant(8, 1), Width);
    Term T = Terms.binary(Op::FMul, State.onStack(Bits), One);
    if (!isNaN(Bits))
      EXPECT_TRUE(lowers(T, Bits, State));
    else
      EXPECT_EQ(read(T).Error, Unavailable);
  }
}

TEST_F(Lowering, ANaNInMemorySteersAComparison) {
  for (const APInt &Bits : {APInt(32, 0xffc00123), APInt(32, 0x7f800001),
                            APInt(64, 0x7ff8000000000000), APInt(64, ~0ULL)}) {
    Term D = State.onStack(Bits);
    Term Zero = Terms.constant(D->width(), 0);
    Term Clamped =
        Terms.select(Terms.compare(CmpInst::FCMP_OGT, D, Zero),
                     Terms.convert(Op::FPToSI, D, 32), Terms.constant(32, 7));
    EXPECT_TRUE(lowers(Clamped, APInt(32, 7), State));
    EXPECT_TRUE(
        lowers(Terms.compare(CmpInst::FCMP_UNO, D, D), APInt(1, 1), State));
  }
}

TEST_F(Lowering, SubnormalOperandsAndResultsAreUnavailable) {
  auto Multiply = [&](const APInt &A, const APInt &B) {
    return read(
        Terms.binary(Op::FMul, State.inVectorRegister(A), State.onStack(B)));
  };
  auto Float = APInt::floatToBits;
  auto Double = APInt::doubleToBits;
  EXPECT_EQ(Multiply(Float(0x1p-130F), Float(0x1p30F)).Error, Unavailable);
  EXPECT_EQ(Multiply(Float(0x1p30F), Float(0x1p-130F)).Error, Unavailable);
  EXPECT_EQ(Multiply(Float(0x1p-100F), Float(0x1p-30F)).Error, Unavailable);
  EXPECT_EQ(Multiply(Double(0x1p-1000), Double(-0x1p-30)).Error, Unavailable);
  EXPECT_EQ(Multiply(Float(0x1p-100F), Float(0x1p-25F)).Bits, Float(0x1p-125F));
  EXPECT_EQ(Multiply(Double(0x1p-1000), Double(0x1p-21)).Bits,
            Double(0x1p-1021));
  EXPECT_EQ(Multiply(Double(0), Double(3)).Error, "");
}

TEST_F(Lowering, AConversionThatOverflowsIsUnavailable) {
  auto Convert = [&](Op Operation, double Value, unsigned Width) {
    return read(Terms.convert(
        Operation, State.inVectorRegister(APInt::doubleToBits(Value)), Width));
  };
  EXPECT_EQ(Convert(Op::FPToSI, 0x1p31, 32).Error, Unavailable);
  EXPECT_EQ(Convert(Op::FPToSI, -0x1p31 - 1, 32).Error, Unavailable);
  EXPECT_EQ(Convert(Op::FPToSI, 0x1p63, 64).Error, Unavailable);
  EXPECT_EQ(Convert(Op::FPToSI, NAN, 64).Error, Unavailable);
  EXPECT_EQ(Convert(Op::FPToUI, -1, 32).Error, Unavailable);
  EXPECT_EQ(Convert(Op::FPToUI, 0x1p32, 32).Error, Unavailable);
  EXPECT_EQ(Convert(Op::FPToSI, -0x1p31 - 0.5, 32).Bits, 0x80000000);
  EXPECT_EQ(Convert(Op::FPToUI, 0x1p32 - 1, 32).Bits, 0xffffffff);
}

TEST_F(Lowering, AReadOnlyPieceIsAValue) {
  auto GetBytes = [](Term T) {
    return bytesOf({{T->width(), T, /*IsPadding=*/false, /*IsReadOnly=*/true}});
  };
  EXPECT_EQ(GetBytes(Ebx), (Bytes{DW_OP_breg3, 0, DW_OP_stack_value}));
  EXPECT_EQ(GetBytes(Terms.opaque(Op::Load, 64, InPlace, Rbx)),
            (Bytes{DW_OP_breg3, 0, DW_OP_deref, DW_OP_stack_value}));
  APInt Wide = Random.noise(128);
  for (Term T : {State.inVectorRegister(Wide), State.onStack(Wide, InPlace)}) {
    EXPECT_TRUE(is_contained(GetBytes(T), DW_OP_stack_value));
    auto Location = lowerLocation(Piece{128, T, false, true}, {});
    EXPECT_EQ(readLocation(*Location, 128, State).Bits, Wide);
  }
}

TEST_F(Lowering, OnlyTheChosenArmOfASelectMustBeAvailable) {
  Term Lost = unavailable(Terms, 32, 1);
  Term Seven = State.inRegister(APInt(32, 7));
  Term Float = Terms.convert(Op::SIToFP, Seven, 32);
  Term True = Terms.binary(Op::Eq, Seven, 7);
  Term False = Terms.binary(Op::Eq, Seven, 8);
  for (const auto &[Kept, Bits] :
       {std::pair{Seven, APInt(32, 7)}, {Float, APInt::floatToBits(7)}}) {
    EXPECT_TRUE(lowers(Terms.select(True, Kept, Lost), Bits, State));
    EXPECT_TRUE(lowers(Terms.select(False, Lost, Kept), Bits, State));
    EXPECT_EQ(read(Terms.select(True, Lost, Kept)).Error, Unavailable);
    EXPECT_EQ(read(Terms.select(False, Kept, Lost)).Error, Unavailable);
  }
  // Two lost values must not cancel.
  EXPECT_EQ(read(Terms.sub(Lost, unavailable(Terms, 32, 2))).Error,
            Unavailable);
}

TEST_F(Lowering, AnEntryValueIsReadFromAnyInlinedFrame) {
  for (unsigned Number :
       {5U, 4U, 1U, 2U, 8U, 9U, 17U, 24U, FirstPretendedRegister,
        FirstPretendedRegister + NumPretendedRegisters - 1}) {
    APInt Value = State.EntryValues[Number] = Random.noise(64);
    Term Doubled =
        Terms.binary(Op::Mul, Terms.opaque(Op::EntryValue, 64, Number), 2);
    Term T = Terms.add(Doubled, 5);
    for (unsigned Frames : {0, 1, 2, 5}) {
      State.InlinedFrames = Frames;
      Reading R = read(T, {.IsInlined = true});
      EXPECT_EQ(R.Error, "");
      EXPECT_EQ(R.Bits, Value * 2 + 5);
      EXPECT_EQ(read(T).Error.empty(), Frames == 0);
    }
  }
}

TEST_F(Lowering, InAnInlinedFrameOnlyArgumentRegistersHaveEntryValues) {
  State.EntryValues = {{24, APInt(64, 1)}, {32, APInt(64, 2)}};
  EXPECT_EQ(
      read(Terms.opaque(Op::EntryValue, 64, 32), {.IsInlined = true}).Error,
      Unavailable);
}

TEST_F(Lowering, RandomPiecesKeepTheirPlaces) {
  for (unsigned Case = 0; Case < numCases(2000); ++Case) {
    Machine Fresh(Terms, Random, Global);
    APInt Whole = Random.noise(160);
    APInt Lost(160, 0);
    SmallVector<Piece> Pieces;
    for (unsigned Bit = 0; Bit < 160; Bit += Pieces.back().Width) {
      unsigned Width =
          std::min(160 - Bit, Random.pick({1U, 5U, 8U, 16U, 32U, 64U}));
      bool IsLost = Bit && Random.oneIn(4);
      if (IsLost)
        Lost.setBits(Bit, Bit + Width);
      Pieces.push_back(
          {Width,
           IsLost ? nullptr : Fresh.place(Whole.extractBits(Width, Bit))});
    }
    Reading R = readLocation(*lowerLocation(Pieces, {}), 160, Fresh);
    ASSERT_EQ(R.Error, "");
    ASSERT_TRUE(R.Lost == Lost && R.Bits == (Whole & ~Lost));
  }
}

TEST_F(Lowering, ALostMemberIsABitPieceAndPaddingIsNot) {
  EXPECT_EQ(bytesOf({{32, Ebx}, {32, nullptr}}),
            (Bytes{DW_OP_reg3, DW_OP_piece, 4, DW_OP_bit_piece, 32, 0}));
  EXPECT_EQ(bytesOf({{32, Ebx}, {32, nullptr, /*IsPadding=*/true}}),
            (Bytes{DW_OP_reg3, DW_OP_piece, 4, DW_OP_piece, 4}));
  EXPECT_EQ(bytesOf({{32, nullptr}, {32, Ebx, /*IsPadding=*/true}}), Bytes{});
}

TEST_F(Lowering, ATermThatIsNarrowerThanItsPieceIsLost) {
  EXPECT_EQ(bytesOf({{64, Ebx}}), Bytes{});
}

TEST_F(Lowering, OnlyTheVariableItselfIsAMemoryLocation) {
  EXPECT_EQ(bytesOf({{64, Terms.opaque(Op::Load, 64, InPlace, Rbx)}}),
            (Bytes{DW_OP_breg3, 0}));
  EXPECT_EQ(bytesOf({{64, Terms.load(64, Rbx)}}),
            (Bytes{DW_OP_breg3, 0, DW_OP_deref, DW_OP_stack_value}));
}

TEST_F(Lowering, CommonFormsAreShort) {
  EXPECT_EQ(bytesOf({{32, Terms.add(Ebx, -5)}}).size(), 3U);
  EXPECT_EQ(bytesOf({{64, Terms.zext(Ebx, 64)}}).size(), 9U);
  EXPECT_EQ(bytesOf({{64, Terms.sext(Ebx, 64)}}).size(), 11U);
}

TEST_F(Lowering, WhatIsNotLocatedIsNotLowered) {
  EXPECT_FALSE(lowerValue(Terms.add(Rbx, Terms.anchor(64, this)), {}));
  Term Xmm0 = Terms.opaque(Op::Register, 128, 17);
  EXPECT_FALSE(lowerValue(Terms.extract(Xmm0, 64, 64), {}));
  Term Earlier = Terms.opaque(Op::Load, 64, 0, {Rbx, Terms.anchor(1, this)});
  EXPECT_FALSE(lowerValue(Earlier, {}));
}

} // namespace
