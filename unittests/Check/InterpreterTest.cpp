//===- InterpreterTest.cpp - The values that findings rest on -------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Interpreter.h"
#include "Check/Expression.h"
#include "Term/RandomIR.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace llvm::dwarf;
using namespace salvor;
using namespace salvor::check;

namespace {

/// Runs the block of \p Root, and returns its value if all of that is known.
std::optional<APInt> run(Instruction &Root) {
  Tracker Nodes(/*ByShape=*/false);
  World Shared(Nodes, Root.getDataLayout());
  std::unique_ptr<Snapshot> Code = Nodes.take(*Root.getFunction());
  Interpreter Machine(Shared, *Code);
  Input In(0, Shared.Space);
  Machine.start(In, {});
  while (Machine.step([](const Inst &, Event) {}) == Interpreter::Running)
    ;
  Node &Result = Nodes.node(Root);
  const Cell *Cells = Machine.value(Result);
  SmallVector<uint64_t, 2> Words;
  for (Cell Part : ArrayRef(Cells, divideCeil(Result.Width, 64))) {
    if (!Part.isDefined())
      return std::nullopt;
    Words.push_back(Part.Bits);
  }
  return APInt(Result.Width, Words);
}

TEST(Interpreter, AgreesWithTheConstantFolder) {
  Dice Random(6);
  RandomIR Trees(Random);
  unsigned NumCases = numCases(4000), NumKnown = 0;
  for (unsigned Case = 0; Case < NumCases; ++Case) {
    auto *Root = dyn_cast<Instruction>(Trees.next(3));
    if (!Root)
      continue;
    APInt Expected = Trees.valueOf(Root);
    std::string Text = Trees.describe();
    // Each input goes through a stack slot, which tests memory too.
    for (Instruction &I : *Root->getParent())
      if (auto *Load = dyn_cast<LoadInst>(&I)) {
        IRBuilder<> Builder(Load);
        Load->setOperand(0, Builder.CreateAlloca(Load->getType()));
        Builder
            .CreateStore(Builder.getInt(Trees.valueOf(Load)),
                         Load->getPointerOperand())
            ->setAlignment(Align(1));
      }
    std::optional<APInt> Computed = run(*Root);
    NumKnown += Computed.has_value();
    ASSERT_TRUE(!Computed || *Computed == Expected) << Text;
  }
  EXPECT_GT(NumKnown, NumCases / 2);
}

Evaluation evaluate(ArrayRef<uint64_t> Elements, uint64_t Operand,
                    bool HasTypes = true) {
  LLVMContext Context;
  SmallVector<uint64_t> All(Elements);
  All.push_back(DW_OP_stack_value);
  return evaluateExpression(*DIExpression::get(Context, All),
                            std::optional(Operand), false, {64, HasTypes});
}

TEST(Expression, UntypedValuesAreSignedButForTheRemainder) {
  EXPECT_EQ(evaluate({DW_OP_constu, 4096, DW_OP_lt}, -8).Bits, 1U);
  EXPECT_EQ(evaluate({DW_OP_constu, 2, DW_OP_div}, -8).Bits, uint64_t(-4));
  EXPECT_EQ(evaluate({DW_OP_constu, 10, DW_OP_mod}, -1).Bits, 5U);
  EXPECT_EQ(evaluate({DW_OP_constu, 0, DW_OP_div}, 1).Bits, std::nullopt);
}

TEST(Expression, OnlyASignedWordMixesWithUntypedValues) {
  auto Widen = [](uint64_t Encoding, bool HasTypes) {
    return evaluate({DW_OP_LLVM_convert, 32, Encoding, DW_OP_LLVM_convert, 64,
                     Encoding, DW_OP_constu, 1, DW_OP_plus},
                    0xfffffffe, HasTypes);
  };
  EXPECT_EQ(Widen(DW_ATE_signed, true).Bits, uint64_t(-1));
  EXPECT_TRUE(Widen(DW_ATE_unsigned, true).Fault.starts_with("mixes"));
  EXPECT_EQ(Widen(DW_ATE_unsigned, false).Bits, 0xffffffffU);
}

} // namespace
