//===- StackMachine.cpp - What gdb makes of a DIExpression ----------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Update/StackMachine.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace llvm::dwarf;

static APInt combine(unsigned Operation, const APInt &A, const APInt &B) {
  auto Truth = [&](bool Holds) { return APInt(A.getBitWidth(), Holds); };
  if ((Operation == DW_OP_div || Operation == DW_OP_mod) && B.isZero()) {
    ADD_FAILURE() << "division by zero";
    return B;
  }
  switch (Operation) {
  case DW_OP_plus:
    return A + B;
  case DW_OP_minus:
    return A - B;
  case DW_OP_mul:
    return A * B;
  case DW_OP_div:
    return A.sdiv(B);
  case DW_OP_mod:
    return A.urem(B);
  case DW_OP_and:
    return A & B;
  case DW_OP_or:
    return A | B;
  case DW_OP_xor:
    return A ^ B;
  case DW_OP_shl:
    return A.shl(B);
  case DW_OP_shr:
    return A.lshr(B);
  case DW_OP_shra:
    return A.ashr(B);
  case DW_OP_eq:
    return Truth(A == B);
  case DW_OP_ne:
    return Truth(A != B);
  case DW_OP_lt:
    return Truth(A.slt(B));
  case DW_OP_ge:
    return Truth(A.sge(B));
  default:
    ADD_FAILURE() << "unexpected " << OperationEncodingString(Operation).str();
    return A;
  }
}

APInt salvor::runOnStack(const DIExpression &Expression,
                         ArrayRef<APInt> Operands, unsigned StackWidth,
                         uint64_t Garbage, bool MasksStick) {
  // A place on its own is not computed with.
  if (!Expression.isImplicit())
    return Operands[0];

  SmallVector<APInt> Stack;
  auto Literal = [&](uint64_t Value) {
    return APInt(64, Value).zextOrTrunc(StackWidth);
  };
  APInt Mask = APInt::getAllOnes(StackWidth);
  auto PushOperand = [&](const APInt &Value) {
    ASSERT_LE(Value.getBitWidth(), StackWidth);
    APInt Entry = Literal(Garbage);
    Entry.insertBits(Value, 0);
    if (MasksStick && Value.getBitWidth() < StackWidth)
      Mask = APInt::getLowBitsSet(StackWidth,
                                  bit_ceil(std::max(Value.getBitWidth(), 8U)));
    Stack.push_back(Entry & Mask);
  };
  if (none_of(Expression.expr_ops(),
              [](auto Step) { return Step.getOp() == DW_OP_LLVM_arg; }))
    PushOperand(Operands[0]);

  for (DIExpression::ExprOperand Step : Expression.expr_ops()) {
    switch (Step.getOp()) {
    case DW_OP_LLVM_arg:
      PushOperand(Operands[Step.getArg(0)]);
      break;
    case DW_OP_constu:
    case DW_OP_consts:
      Stack.push_back(Literal(Step.getArg(0)));
      break;
    case DW_OP_plus_uconst:
      Stack.back() += Literal(Step.getArg(0));
      break;
    case DW_OP_LLVM_extract_bits_sext:
      Stack.back() = Stack.back()
                         .extractBits(Step.getArg(1), Step.getArg(0))
                         .sext(StackWidth);
      break;
    case DW_OP_over:
      Stack.push_back(Stack.end()[-2]);
      break;
    case DW_OP_swap:
      std::swap(Stack.end()[-1], Stack.end()[-2]);
      break;
    case DW_OP_rot:
      Stack.insert(Stack.end() - 3, Stack.back());
      Stack.pop_back();
      break;
    case DW_OP_stack_value:
    case DW_OP_LLVM_fragment:
      break;
    default:
      APInt B = Stack.pop_back_val();
      Stack.back() = combine(Step.getOp(), Stack.back(), B);
    }
  }
  EXPECT_EQ(Stack.size(), 1U);
  return Stack.back();
}
