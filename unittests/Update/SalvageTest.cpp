//===- SalvageTest.cpp - Salvage against the constant folder --------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Update/Salvage.h"
#include "Update/StackMachine.h"
#include "salvor/Dwarf/Records.h"
#include "salvor/Term/Evaluate.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/NoFolder.h"
#include "llvm/IR/Verifier.h"
#include "gtest/gtest.h"
#include <random>

using namespace llvm;
using namespace salvor;

namespace {

constexpr unsigned Widths[] = {1, 8, 13, 16, 32, 64, 128};
constexpr Instruction::BinaryOps Binary[] = {
    Instruction::Add,  Instruction::Sub,  Instruction::Mul,  Instruction::UDiv,
    Instruction::SDiv, Instruction::URem, Instruction::SRem, Instruction::Shl,
    Instruction::LShr, Instruction::AShr, Instruction::And,  Instruction::Or,
    Instruction::Xor};
constexpr Intrinsic::ID MinMax[] = {Intrinsic::smin, Intrinsic::smax,
                                    Intrinsic::umin, Intrinsic::umax};
constexpr Intrinsic::ID Overflow[] = {
    Intrinsic::sadd_with_overflow, Intrinsic::uadd_with_overflow,
    Intrinsic::ssub_with_overflow, Intrinsic::usub_with_overflow,
    Intrinsic::smul_with_overflow, Intrinsic::umul_with_overflow};

/// A function that computes a random value from its arguments and gives it to
/// a variable.
class Sample {
public:
  Sample(std::mt19937_64 &Random, unsigned StackWidth, unsigned MaxWidth)
      : Random(Random), StackWidth(StackWidth), MaxWidth(MaxWidth) {
    M.setDataLayout("e-p:" + std::to_string(StackWidth) + ":32");
    // Arguments that do not fit a register come as several that do.
    SmallVector<Type *> Types;
    for (unsigned Width : Widths)
      if (Width <= StackWidth)
        Types.append(2, B.getIntNTy(Width));
    F = Function::Create(FunctionType::get(B.getVoidTy(), Types, false),
                         Function::ExternalLinkage, "f", M);
    B.SetInsertPoint(BasicBlock::Create(Context, "", F));
  }

  /// Builds operations up to \p Depth deep, and their variable.
  void build(unsigned Depth) {
    Root = operation(width(), Depth);
    Size = bit_ceil(std::max(Root->getType()->getIntegerBitWidth(), 8U));
    for (Instruction &I : F->front())
      Body.push_back(&I);
    describe(B.CreateRetVoid());
  }

  /// Picks arguments and folds. Returns whether the result is defined.
  bool run() {
    Values.clear();
    for (Argument &A : F->args())
      Values[&A] = B.getInt(number(A.getType()->getIntegerBitWidth()));
    for (Instruction *I : Body) {
      auto Operands = map_to_vector(I->operand_values(), [&](Value *V) {
        return isa<Constant>(V) ? cast<Constant>(V) : Values[V];
      });
      Values[I] = ConstantFoldInstOperands(I, Operands, M.getDataLayout());
      if (!Values[I] || isa<UndefValue>(Values[I]))
        return false;
    }
    Runs.push_back({Values, cast<ConstantInt>(Values[Root])->getValue()});
    return true;
  }

  void salvage(bool OneByOne) {
    raw_string_ostream(Before) << *F;
    if (!OneByOne)
      return eraseInstructions(Body);
    for (Instruction *I : reverse(Body))
      eraseInstructions(I);
  }

  /// Checks what the records say in each run. Returns whether none is killed.
  bool check() {
    EXPECT_FALSE(verifyModule(M, &errs()));
    bool IsComplete = true;
    unsigned Covered = 0;
    for (DbgVariableRecord &Record :
         filterDbgVars(F->front().front().getDbgRecordRange())) {
      auto [Width, Offset] = Record.getFragmentOrEntireVariable();
      EXPECT_EQ(Offset, std::exchange(Covered, Covered + Width));
      IsComplete &= !Record.isKillLocation();
      for (auto &[Arguments, Result] : Runs)
        if (!Record.isKillLocation() && !testing::Test::HasFailure())
          checkRecord(Record, Arguments,
                      Result.zext(Size).extractBits(Width, Offset));
    }
    EXPECT_EQ(Covered, Size);
    return IsComplete;
  }

  std::string Before;

private:
  using Assignment = DenseMap<const Value *, Constant *>;

  template <typename T, size_t N> T pick(const T (&Choices)[N]) {
    return Choices[Random() % N];
  }
  unsigned width() {
    unsigned Width = pick(Widths);
    return Width <= MaxWidth ? Width : width();
  }

  APInt number(unsigned Width) {
    APInt Wide(128, {Random(), Random()});
    APInt Small = APInt(128, Random() % 9).trunc(Width);
    const APInt Choices[] = {Wide.trunc(Width),
                             Small,
                             -Small,
                             APInt::getSignMask(Width) + Small,
                             APInt::getSignMask(Width) - Small,
                             APInt(128, Random() % Width).trunc(Width),
                             Wide.trunc(Width).lshr(Random() % Width)};
    return pick(Choices);
  }

  Value *argument(unsigned Width) {
    if (Width > StackWidth) {
      Type *Ty = B.getIntNTy(Width);
      Value *High =
          B.CreateShl(B.CreateZExt(argument(Width / 2), Ty), Width / 2);
      return B.CreateOr(High, B.CreateZExt(argument(Width / 2), Ty));
    }
    return F->getArg(2 * (find(Widths, Width) - Widths) + Random() % 2);
  }

  Value *operand(unsigned Width, unsigned Depth) {
    if (Random() % 5 == 0)
      return B.getInt(number(Width));
    return Depth && Random() % 2 ? operation(Width, Depth) : argument(Width);
  }

  Value *operation(unsigned Width, unsigned Depth) {
    auto Pair = [&](unsigned OfWidth) {
      return std::array{operand(OfWidth, Depth - 1),
                        operand(OfWidth, Depth - 1)};
    };
    auto Call = [&](Intrinsic::ID ID, std::array<Value *, 2> Operands) {
      return B.CreateIntrinsic(ID, Operands[0]->getType(), Operands);
    };
    switch (Random() % 8) {
    case 0:
      return B.CreateIntCast(argument(width()), B.getIntNTy(Width),
                             Random() % 2);
    case 1: {
      Value *Wide =
          Depth > 1 ? operation(width(), Depth - 1) : argument(width());
      return B.CreateIntCast(Wide, B.getIntNTy(Width), Random() % 2);
    }
    case 2: {
      auto [X, Y] = Pair(width());
      auto P =
          CmpInst::Predicate(CmpInst::FIRST_ICMP_PREDICATE + Random() % 10);
      return B.CreateZExt(B.CreateICmp(P, X, Y), B.getIntNTy(Width));
    }
    case 3: {
      auto [X, Y] = Pair(Width);
      return B.CreateSelect(operand(1, Depth - 1), X, Y);
    }
    case 4:
      if (Random() % 4)
        return Call(pick(MinMax), Pair(Width));
      return Call(Intrinsic::abs, {operand(Width, Depth - 1), B.getFalse()});
    case 5: {
      auto Operands = Pair(Width == 1 ? width() : Width);
      return B.CreateExtractValue(Call(pick(Overflow), Operands), Width == 1);
    }
    default:
      auto [X, Y] = Pair(Width);
      // A signed division of one bit is undefined, but the folder folds it.
      auto Opcode = pick(Binary);
      if (Width == 1 && Instruction::isIntDivRem(Opcode))
        Opcode = Instruction::UDiv;
      return B.CreateBinOp(Opcode, X, Y);
    }
  }

  void describe(Instruction *At) {
    DIBuilder DB(M);
    DIFile *File = DB.createFile("f.c", "/");
    DB.createCompileUnit(DISourceLanguageName(dwarf::DW_LANG_C), File, "", true,
                         "", 0);
    DISubprogram *SP =
        DB.createFunction(File, "f", "", File, 1, DB.createSubroutineType({}),
                          1, DINode::FlagZero, DISubprogram::SPFlagDefinition);
    F->setSubprogram(SP);
    auto *Variable = DB.createAutoVariable(
        SP, "v", File, 1,
        DB.createBasicType("t", Size, dwarf::DW_ATE_unsigned));
    if (Root->getType()->getIntegerBitWidth() < Size) {
      B.SetInsertPoint(At);
      Root = Body.emplace_back(
          cast<Instruction>(B.CreateZExt(Root, B.getIntNTy(Size))));
    }
    DB.insertDbgValueIntrinsic(Root, Variable, DB.createExpression(),
                               DILocation::get(Context, 1, 1, SP),
                               At->getIterator());
    DB.finalize();
  }

  void checkRecord(const DbgVariableRecord &Record, Assignment &Arguments,
                   const APInt &Expected) {
    auto Operands = map_to_vector(Record.location_ops(), [&](const Value *V) {
      return cast<ConstantInt>(isa<Constant>(V) ? V : Arguments[V])->getValue();
    });
    auto Explain = [&] {
      std::string Text = Before;
      raw_string_ostream OS(Text);
      OS << Record << "\non ";
      interleaveComma(Operands, OS);
      return Text;
    };
    unsigned Width = Expected.getBitWidth();
    for (bool MasksStick : {false, true}) {
      APInt Shown = runOnStack(*Record.getExpression(), Operands, StackWidth,
                               Random(), MasksStick);
      EXPECT_TRUE(Shown.getBitWidth() >= Width &&
                  Shown.trunc(Width) == Expected)
          << Explain();
    }
    TermContext Terms;
    SmallVector<Term> Anchors;
    for (const APInt &Operand : Operands)
      Anchors.push_back(Terms.anchor(Operand.getBitWidth(), &Operand));
    Term Read = Terms.trunc(readExpression(Terms, *Record.getExpression(),
                                           Anchors, Width, false, StackWidth),
                            Width);
    auto Oracle = [](Term Anchor) { return *Anchor->pointer<APInt>(); };
    EXPECT_TRUE(Read && evaluate(Read, Oracle) == Expected) << Explain();
  }

  std::mt19937_64 &Random;
  unsigned StackWidth;
  unsigned MaxWidth;
  LLVMContext Context;
  Module M{"m", Context};
  IRBuilder<NoFolder> B{Context};
  Function *F;
  Value *Root = nullptr;
  unsigned Size = 0;
  SmallVector<Instruction *> Body;
  Assignment Values;
  SmallVector<std::pair<Assignment, APInt>, 0> Runs;
};

/// The parameter is the width of an address.
class SalvageTest : public testing::TestWithParam<unsigned> {
protected:
  /// Checks random samples, and returns the percentage that keeps its value.
  double survey(unsigned Depth, unsigned MaxWidth, bool OneByOne) {
    unsigned Total = 0, Kept = 0;
    while (Total < 1500 && !HasFailure()) {
      Sample S(Random, GetParam(), MaxWidth);
      S.build(Depth);
      bool IsDefined = false;
      for (unsigned Run = 0; Run < 8; ++Run)
        IsDefined |= S.run();
      if (!IsDefined)
        continue;
      S.salvage(OneByOne);
      ++Total;
      Kept += S.check();
    }
    return 100.0 * Kept / Total;
  }

  std::mt19937_64 Random{GetParam()};
};

TEST_P(SalvageTest, KeepsEveryOperationThatFitsTheStack) {
  EXPECT_EQ(survey(1, GetParam(), /*OneByOne=*/false), 100);
}

TEST_P(SalvageTest, ChainsAreExact) {
  EXPECT_GT(survey(3, GetParam(), /*OneByOne=*/false), 98);
}

TEST_P(SalvageTest, SalvagingItsOwnOutputIsExact) {
  EXPECT_GT(survey(3, GetParam(), /*OneByOne=*/true), 98);
}

TEST_P(SalvageTest, WideValuesBecomeExactFragments) {
  EXPECT_GT(survey(2, 2 * GetParam(), /*OneByOne=*/false), 95);
}

INSTANTIATE_TEST_SUITE_P(Targets, SalvageTest, testing::Values(32, 64));

} // namespace
