//===- Expression.cpp - What a debugger makes of an expression ------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Expression.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace salvor::check {
namespace {

/// An entry of the stack. An untyped one is signed and as wide as an address.
struct Entry {
  std::optional<uint64_t> Bits;
  unsigned Width;
  bool IsSigned = true, IsTyped = false;

  /// The value, extended as its type says.
  uint64_t extended() const {
    return IsSigned ? SignExtend64(*Bits, std::min(Width, 64U)) : *Bits;
  }
};

class StackMachine {
public:
  StackMachine(ArrayRef<std::optional<uint64_t>> Operands, Debugger Target,
               MemoryReader Read)
      : Operands(Operands), Target(Target), Read(Read) {}

  /// Returns the fault of \p Op, if it has one.
  StringRef step(DIExpression::ExprOperand Op);
  void push(std::optional<uint64_t> Bits) { push(Bits, {Bits, Target.Width}); }
  const Entry *top() const { return Stack.empty() ? nullptr : &Stack.back(); }

private:
  void push(std::optional<uint64_t> Bits, Entry Like);
  void convert(Entry A, unsigned Width, bool IsSigned);
  StringRef unary(DIExpression::ExprOperand Op, Entry A);
  StringRef binary(unsigned Op, Entry A, Entry B);

  ArrayRef<std::optional<uint64_t>> Operands;
  Debugger Target;
  MemoryReader Read;
  SmallVector<Entry, 4> Stack;
  /// Without types: the width of the first conversion of a pair.
  unsigned ConvertedFrom = 0;
};

} // namespace

void StackMachine::push(std::optional<uint64_t> Bits, Entry Like) {
  Like.Bits = Bits && Like.Width <= 64
                  ? std::optional(*Bits & lowBits(Like.Width))
                  : std::nullopt;
  Stack.push_back(Like);
}

void StackMachine::convert(Entry A, unsigned Width, bool IsSigned) {
  if (Target.HasTypes) {
    // A base type is a whole number of bytes.
    Entry Type{{}, unsigned(alignTo(Width, 8)), IsSigned, true};
    return push(A.Bits ? std::optional(A.extended()) : std::nullopt, Type);
  }
  unsigned From = std::exchange(ConvertedFrom, Width);
  if (A.Bits && From && From < Width && From < 64)
    A.Bits = IsSigned ? SignExtend64(*A.Bits, From) : *A.Bits & lowBits(From);
  if (From && From < Width)
    ConvertedFrom = 0;
  push(A.Bits);
}

StringRef StackMachine::unary(DIExpression::ExprOperand Op, Entry A) {
  uint64_t Argument = Op.getNumArgs() ? Op.getArg(0) : 0;
  auto Map = [&](auto Function) {
    return A.Bits ? std::optional<uint64_t>(Function(A.extended()))
                  : std::nullopt;
  };
  switch (Op.getOp()) {
  case DW_OP_plus_uconst:
    push(Map([&](uint64_t X) { return X + Argument; }));
    break;
  case DW_OP_not:
    push(Map([](uint64_t X) { return ~X; }), A);
    break;
  case DW_OP_neg:
    push(Map([](uint64_t X) { return -X; }), A);
    break;
  case DW_OP_abs:
    push(Map([&](uint64_t X) { return A.IsSigned && X >> 63 ? -X : X; }), A);
    break;
  case DW_OP_LLVM_convert:
    if (!Argument)
      return "converts to a type with no bits";
    convert(A, Argument, Op.getArg(1) == DW_ATE_signed);
    break;
  case DW_OP_deref:
  case DW_OP_deref_size:
    if (8 * Argument > Target.Width)
      return "reads more bytes than an address has";
    push(A.Bits && Read ? Read(*A.Bits, Argument ? Argument : Target.Width / 8)
                        : std::nullopt);
    break;
  default:
    if (!Op.getArg(1) || Argument + Op.getArg(1) > Target.Width)
      return "extracts bits that an entry of the stack does not have";
    if (A.Width != Target.Width || !A.IsSigned)
      return "mixes typed and untyped values, which gdb refuses";
    push(Map([&](uint64_t X) -> uint64_t {
      return Op.getOp() == DW_OP_LLVM_extract_bits_sext
                 ? SignExtend64(X >> Argument, Op.getArg(1))
                 : (X >> Argument) & lowBits(Op.getArg(1));
    }));
  }
  return {};
}

static std::optional<uint64_t> calculate(unsigned Op, Entry A, Entry B) {
  uint64_t X = A.extended(), Y = B.extended();
  auto Less = [&](uint64_t L, uint64_t R) {
    return A.IsSigned ? int64_t(L) < int64_t(R) : L < R;
  };
  bool IsShift = Op == DW_OP_shl || Op == DW_OP_shr || Op == DW_OP_shra;
  if (IsShift ? Y >= A.Width
              : (Op == DW_OP_div || Op == DW_OP_mod) && Y + 1 <= 1)
    return std::nullopt;
  switch (Op) {
  case DW_OP_plus:
    return X + Y;
  case DW_OP_minus:
    return X - Y;
  case DW_OP_mul:
    return X * Y;
  case DW_OP_div:
    return A.IsSigned ? int64_t(X) / int64_t(Y) : X / Y;
  case DW_OP_mod:
    return A.IsSigned && A.IsTyped ? int64_t(X) % int64_t(Y)
                                   : *A.Bits % *B.Bits;
  case DW_OP_and:
    return X & Y;
  case DW_OP_or:
    return X | Y;
  case DW_OP_xor:
    return X ^ Y;
  case DW_OP_shl:
    return X << Y;
  case DW_OP_shr:
    return *A.Bits >> Y;
  case DW_OP_shra:
    return SignExtend64(X, A.Width) >> Y;
  case DW_OP_eq:
  case DW_OP_ne:
    return (X == Y) == (Op == DW_OP_eq);
  case DW_OP_lt:
  case DW_OP_ge:
    return Less(X, Y) == (Op == DW_OP_lt);
  case DW_OP_gt:
  case DW_OP_le:
    return Less(Y, X) == (Op == DW_OP_gt);
  default:
    return std::nullopt;
  }
}

StringRef StackMachine::binary(unsigned Op, Entry A, Entry B) {
  if (A.Width != B.Width || A.IsSigned != B.IsSigned)
    return A.IsTyped && B.IsTyped
               ? "mixes values of two types, which gdb refuses"
               : "mixes typed and untyped values, which gdb refuses";
  auto Bits = A.Bits && B.Bits ? calculate(Op, A, B) : std::nullopt;
  if (Op >= DW_OP_eq && Op <= DW_OP_ne)
    push(Bits);
  else
    push(Bits, A);
  return {};
}

/// The number of entries that \p Op needs.
static unsigned depthOf(unsigned Op) {
  switch (Op) {
  case DW_OP_rot:
    return 3;
  case DW_OP_dup:
  case DW_OP_plus_uconst:
  case DW_OP_not:
  case DW_OP_neg:
  case DW_OP_abs:
  case DW_OP_deref:
  case DW_OP_deref_size:
  case DW_OP_LLVM_convert:
  case DW_OP_LLVM_extract_bits_sext:
  case DW_OP_LLVM_extract_bits_zext:
  case DW_OP_LLVM_entry_value:
    return 1;
  default:
    return 2;
  }
}

StringRef StackMachine::step(DIExpression::ExprOperand Op) {
  unsigned Code = Op.getOp();
  if (Code == DW_OP_LLVM_implicit_pointer)
    return "has an implicit pointer, which the back end cannot emit";
  if (Code == DW_OP_LLVM_arg && Op.getArg(0) >= Operands.size())
    return "names an operand that the record does not have";
  if (Code == DW_OP_LLVM_arg)
    push(Operands[Op.getArg(0)]);
  else if (Code == DW_OP_constu || Code == DW_OP_consts || Code == DW_OP_lit0)
    push(Code == DW_OP_lit0 ? 0 : Op.getArg(0));
  else if ((Code >= DW_OP_reg0 && Code <= DW_OP_bregx) ||
           Code == DW_OP_push_object_address)
    push(std::nullopt);
  else if (Stack.size() < depthOf(Code))
    return "takes more entries than the stack has";
  else if (Code == DW_OP_LLVM_entry_value)
    Stack.back().Bits.reset();
  else if (Code == DW_OP_dup || Code == DW_OP_over)
    Stack.push_back(Entry(*(Stack.end() - depthOf(Code))));
  else if (Code == DW_OP_swap || Code == DW_OP_rot)
    std::rotate(Stack.end() - depthOf(Code), Stack.end() - 1, Stack.end());
  else if (Entry B = Stack.pop_back_val(); depthOf(Code) == 1)
    return unary(Op, B);
  else
    return binary(Code, Stack.pop_back_val(), B);
  return {};
}

static bool isArithmetic(DIExpression::ExprOperand Op) {
  return !is_contained<uint64_t>(
      {DW_OP_stack_value, DW_OP_LLVM_fragment, DW_OP_LLVM_tag_offset},
      Op.getOp());
}

bool computes(const DIExpression &Expression) {
  return any_of(Expression.expr_ops(), [](DIExpression::ExprOperand Op) {
    return isArithmetic(Op) && (Op.getOp() != DW_OP_LLVM_arg || Op.getArg(0));
  });
}

Evaluation evaluateExpression(const DIExpression &Expression,
                              ArrayRef<std::optional<uint64_t>> Operands,
                              bool IsIndirect, Debugger Target,
                              MemoryReader Read) {
  if (!Expression.isValid())
    return {"is not well formed"};
  SmallVector<DIExpression::ExprOperand, 8> Steps;
  bool IsValue = false, IsList = false, Extracts = false;
  for (DIExpression::ExprOperand Op : Expression.expr_ops()) {
    IsValue |= Op.getOp() == DW_OP_stack_value;
    IsList |= Op.getOp() == DW_OP_LLVM_arg;
    Extracts |= Op.getOp() == DW_OP_LLVM_extract_bits_sext ||
                Op.getOp() == DW_OP_LLVM_extract_bits_zext;
    if (isArithmetic(Op))
      Steps.push_back(Op);
  }
  if (Operands.size() > 1 && Expression.isEntryValue())
    return {"has an entry value among several operands"};
  bool IsAddress =
      !IsValue && !Extracts && (IsIndirect || computes(Expression));
  if (IsAddress && !IsIndirect && Steps.back().getOp() == DW_OP_deref)
    Steps.pop_back();

  StackMachine Machine(Operands, Target, Read);
  if (!IsList && !Operands.empty())
    Machine.push(Operands[0]);
  for (DIExpression::ExprOperand Op : Steps)
    if (StringRef Fault = Machine.step(Op); !Fault.empty())
      return {Fault};
  const Entry *Top = Machine.top();
  if (!Top)
    return {"leaves nothing on the stack"};
  if (!Top->Bits || (IsIndirect && !IsAddress))
    return {};
  return {{}, Top->Bits, IsAddress, Top->Width};
}

} // namespace salvor::check
