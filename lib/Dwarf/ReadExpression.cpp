//===- ReadExpression.cpp - From a DIExpression to a term -----------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Besides Salvor, two parts of LLVM write arithmetic, in different dialects:
//
//                 salvage                 loop strength reduction (LSR)
//   literal       constu                  consts
//   conversion    a pair: from, to        one: to, signed for an extension only
//   DW_OP_div     signed                  unsigned, or the count of iterations
//
// LSR makes operand 0 its induction variable, and writes a lost value as
//
//   (operand 0 - start) / stride * step + base
//
// with no conversion, though the value may be narrower or wider than operand 0.
// The other operands are loop invariants, and only they are converted or
// divided without sign. What the record did with the lost value comes after.
//
//===----------------------------------------------------------------------===//

#include "salvor/Dwarf/Expression.h"
#include "salvor/Dwarf/Records.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace salvor {
namespace {

/// To overflow 64 bits with such a stride, a loop must run 2^55 times.
constexpr unsigned MaxHarmlessStride = 256;

/// An entry of the expression stack.
struct Entry {
  Term Value;
  /// The operation that pushed a literal, which has no width of its own.
  unsigned Literal = 0;
  /// Whether it comes from a bit extraction and so fills the entry. LLVM's
  /// salvage emits none, so operations on it mean what DWARF says.
  bool IsWhole = false;
  /// Whether it depends on operand 0, and whether with no conversion between.
  bool HasFirst = false, IsUnconverted = false;
  /// Whether LSR has computed it at the width of its induction variable, which
  /// need not be the width that is meant.
  bool IsCounted = false;
  /// Whether, since the last conversion, its low bits have come to depend on
  /// the width at which it is computed.
  bool DependsOnWidth = false;
};

class Reader {
public:
  Reader(TermContext &Terms, ArrayRef<Term> Operands, unsigned StackWidth,
         bool IsIndirect)
      : Terms(Terms), Operands(Operands), StackWidth(StackWidth),
        IsIndirect(IsIndirect) {}

  /// Applies \p Operation, and returns whether the result is known.
  bool step(DIExpression::ExprOperand Operation);
  void pushOperand(uint64_t Index);
  Term top() const { return Stack.empty() ? nullptr : Stack.back().Value; }
  /// The top of the stack, if it is right for a variable of \p Width bits.
  Term result(unsigned Width) const;

private:
  void push(Term T) { Stack.push_back({T}); }
  Entry convert(Entry A, unsigned Width, bool IsSigned);
  Entry apply(unsigned Operation, Entry A, Entry B);
  Term divide(Entry A, Entry B);
  Term countIterations(Term Distance, Term Stride);
  bool shuffle(unsigned Operation);
  Term fit(Term Literal, Term Other);
  Term extractBits(DIExpression::ExprOperand Operation, Term Whole);
  Term combine(unsigned Operation, Entry A, Entry B);
  Term compare(unsigned Operation, Term A, Term B, unsigned Literal);

  TermContext &Terms;
  ArrayRef<Term> Operands;
  unsigned StackWidth;
  bool IsIndirect;
  SmallVector<Entry, 4> Stack;
};

} // namespace

Term Reader::compare(unsigned Operation, Term A, Term B, unsigned Literal) {
  static constexpr CmpInst::Predicate Predicates[] = {
      CmpInst::ICMP_EQ,  CmpInst::ICMP_SGE, CmpInst::ICMP_SGT,
      CmpInst::ICMP_SLE, CmpInst::ICMP_SLT, CmpInst::ICMP_NE};
  CmpInst::Predicate P = Predicates[Operation - DW_OP_eq];
  Term Signed = Terms.compare(P, A, B);
  Term Unsigned = Terms.compare(ICmpInst::getUnsignedPredicate(P), A, B);
  if (Signed == Unsigned || Literal == DW_OP_consts)
    return Signed;
  return Literal == DW_OP_constu ? Unsigned : nullptr;
}

bool Reader::shuffle(unsigned Operation) {
  unsigned Depth = Operation == DW_OP_dup ? 1 : Operation == DW_OP_rot ? 3 : 2;
  if (Stack.size() < Depth)
    return false;
  if (Operation == DW_OP_dup || Operation == DW_OP_over)
    Stack.push_back(Stack.end()[-int(Depth)]);
  else
    std::rotate(Stack.end() - Depth, Stack.end() - 1, Stack.end());
  return true;
}

/// \p Literal at the width of \p Other. One that does not fit shows that the
/// operation was meant at some greater width, which is not noted.
Term Reader::fit(Term Literal, Term Other) {
  unsigned Width = Other->width();
  APInt Value = Literal->value();
  bool Fits = Value.isIntN(Width) || Value.isSignedIntN(Width);
  return Fits ? Terms.sext(Literal, Width) : nullptr;
}

Term Reader::extractBits(DIExpression::ExprOperand Operation, Term Whole) {
  unsigned Offset = Operation.getArg(0);
  unsigned Width = Operation.getArg(1);
  if (std::exchange(IsIndirect, false))
    Whole =
        Terms.load(alignTo(Offset + Width, 8), Terms.trunc(Whole, StackWidth));
  // What lies above a narrow operand is not known, so any choice is as good.
  if (Whole && Whole->width() < StackWidth)
    Whole = Terms.zext(Whole, StackWidth);
  bool IsSigned = Operation.getOp() == DW_OP_LLVM_extract_bits_sext;
  return Terms.convert(IsSigned ? Op::SExt : Op::ZExt,
                       Terms.extract(Whole, Offset, Width), StackWidth);
}

/// The number of strides that make up \p Distance, which may have wrapped.
Term Reader::countIterations(Term Distance, Term Stride) {
  APInt Step = Stride->value();
  if (Distance->width() == 64 && Step.abs().ule(MaxHarmlessStride))
    return Terms.binary(Op::SDiv, Distance, Stride);
  if (!Step[0])
    return nullptr;
  return Terms.binary(Op::Mul, Distance,
                      Terms.constant(Step.multiplicativeInverse()));
}

/// A DW_OP_div that LLVM has written.
Term Reader::divide(Entry A, Entry B) {
  if (!A.Value || !B.Value)
    return nullptr;
  if (B.Literal == DW_OP_consts && A.HasFirst)
    return countIterations(A.Value, B.Value);
  Term Unsigned = Terms.binary(Op::UDiv, A.Value, B.Value);
  if (A.Literal == DW_OP_consts || B.Literal == DW_OP_consts)
    return Unsigned;
  Term Signed = Terms.binary(Op::SDiv, A.Value, B.Value);
  // With no literal, nothing tells who wrote it.
  return B.Literal || A.Literal || Signed == Unsigned ? Signed : nullptr;
}

Term Reader::combine(unsigned Operation, Entry A, Entry B) {
  if (A.Literal && B.Literal)
    A.Value = Terms.trunc(A.Value, StackWidth);
  if (B.Literal)
    B.Value = fit(B.Value, A.Value);
  else if (A.Literal)
    A.Value = fit(A.Value, B.Value);
  bool IsComparison = Operation >= DW_OP_eq && Operation <= DW_OP_ne;
  bool IsWhole = A.IsWhole || B.IsWhole;
  if (IsWhole && Operation == DW_OP_mod)
    return Terms.binary(Op::URem, A.Value, B.Value);
  if (IsWhole && IsComparison)
    return Terms.zext(compare(Operation, A.Value, B.Value, DW_OP_consts),
                      StackWidth);
  if (IsComparison)
    return compare(Operation, A.Value, B.Value, B.Literal);
  if (Operation == DW_OP_div && !IsWhole)
    return divide(A, B);
  if (Operation == DW_OP_minus)
    return Terms.sub(A.Value, B.Value);
  static constexpr std::pair<unsigned, Op> Operations[] = {
      {DW_OP_plus, Op::Add}, {DW_OP_mul, Op::Mul}, {DW_OP_div, Op::SDiv},
      {DW_OP_mod, Op::SRem}, {DW_OP_and, Op::And}, {DW_OP_or, Op::Or},
      {DW_OP_xor, Op::Xor},  {DW_OP_shl, Op::Shl}, {DW_OP_shr, Op::LShr},
      {DW_OP_shra, Op::AShr}};
  for (auto [Candidate, O] : Operations)
    if (Candidate == Operation)
      return Terms.binary(O, A.Value, B.Value);
  return nullptr;
}

Entry Reader::apply(unsigned Operation, Entry A, Entry B) {
  Entry Result{combine(Operation, A, B)};
  Result.IsWhole = A.IsWhole || B.IsWhole;
  if (Result.IsWhole)
    return Result;
  Result.HasFirst = A.HasFirst || B.HasFirst;
  Result.IsUnconverted = A.IsUnconverted || B.IsUnconverted;
  bool Counts =
      A.HasFirst && B.Literal == DW_OP_consts &&
      is_contained({DW_OP_minus, DW_OP_div, DW_OP_mul, DW_OP_plus}, Operation);
  bool ReadsUpperBits =
      Result.IsUnconverted && !Counts &&
      !is_contained({DW_OP_plus, DW_OP_minus, DW_OP_mul, DW_OP_and, DW_OP_or,
                     DW_OP_xor, DW_OP_shl},
                    Operation);
  Result.IsCounted = Counts || A.IsCounted || B.IsCounted;
  Result.DependsOnWidth =
      ReadsUpperBits || A.DependsOnWidth || B.DependsOnWidth;
  return Result.IsCounted && ReadsUpperBits ? Entry{nullptr} : Result;
}

/// The first conversion of a pair names the width that \p A is meant to have.
/// If operand 0 does not supply as many bits, LSR has put it there.
Entry Reader::convert(Entry A, unsigned Width, bool IsSigned) {
  unsigned Has = A.Value->width();
  if ((A.IsUnconverted && Has < Width) || (A.DependsOnWidth && Has > Width))
    return {nullptr};
  return {.Value =
              Terms.convert(IsSigned ? Op::SExt : Op::ZExt, A.Value, Width),
          .HasFirst = A.HasFirst};
}

Term Reader::result(unsigned Width) const {
  if (!top())
    return nullptr;
  unsigned Has = top()->width();
  // The back end asks for a value that is wider than the stack in parts.
  bool IsTooWide =
      Stack.back().DependsOnWidth && Has > Width && Has <= StackWidth;
  return IsTooWide || (Stack.back().IsCounted && Has < Width) ? nullptr : top();
}

void Reader::pushOperand(uint64_t Index) {
  push(Index < Operands.size() ? Operands[Index] : nullptr);
  Stack.back().HasFirst = Stack.back().IsUnconverted = Index == 0;
}

bool Reader::step(DIExpression::ExprOperand Operation) {
  unsigned Code = Operation.getOp();
  uint64_t Argument = Operation.getNumArgs() ? Operation.getArg(0) : 0;
  if (Code == DW_OP_LLVM_arg) {
    pushOperand(Argument);
    return top();
  }
  bool IsSmall = Code >= DW_OP_lit0 && Code <= DW_OP_lit31;
  if (IsSmall || Code == DW_OP_constu || Code == DW_OP_consts) {
    Stack.push_back(
        {Terms.constant(64, IsSmall ? Code - DW_OP_lit0 : Argument), Code});
    return true;
  }
  if (is_contained({DW_OP_dup, DW_OP_over, DW_OP_swap, DW_OP_rot}, Code))
    return shuffle(Code);
  if (!top())
    return false;

  Entry A = Stack.pop_back_val();
  Entry Result = A;
  Result.Literal = 0;
  switch (Code) {
  case DW_OP_plus_uconst:
    if (A.Literal)
      A.Value = Terms.trunc(A.Value, StackWidth);
    Result.Value =
        Terms.add(A.Value, fit(Terms.constant(64, Argument), A.Value));
    break;
  case DW_OP_not:
    Result.Value = Terms.bitNot(A.Value);
    break;
  case DW_OP_neg:
    Result.Value = Terms.neg(A.Value);
    break;
  case DW_OP_deref:
  case DW_OP_deref_size:
    Result = {Terms.load(Argument ? 8 * Argument : StackWidth,
                         Terms.trunc(A.Value, StackWidth))};
    break;
  case DW_OP_LLVM_convert:
    Result = convert(A, Argument, Operation.getArg(1) == DW_ATE_signed);
    break;
  case DW_OP_LLVM_extract_bits_sext:
  case DW_OP_LLVM_extract_bits_zext:
    if (A.IsCounted && A.Value->width() < Argument + Operation.getArg(1))
      return false;
    Result = {.Value = extractBits(Operation, A.Value), .IsWhole = true};
    break;
  default:
    if (!top())
      return false;
    Result = apply(Code, Stack.pop_back_val(), A);
  }
  Stack.push_back(Result);
  return top();
}

Term readExpression(TermContext &Terms, const DIExpression &Expression,
                    ArrayRef<Term> Operands, unsigned Width, bool IsIndirect,
                    unsigned StackWidth) {
  SmallVector<DIExpression::ExprOperand, 8> Steps;
  bool IsValue = false;
  unsigned NumOperandUses = 0;
  for (DIExpression::ExprOperand Step : Expression.expr_ops()) {
    NumOperandUses += Step.getOp() == DW_OP_LLVM_arg;
    if (Step.getOp() == DW_OP_stack_value)
      IsValue = true;
    else if (Step.getOp() != DW_OP_LLVM_fragment)
      Steps.push_back(Step);
  }
  // Extracting bits yields a value, from memory if the record is indirect.
  bool Extracts = any_of(Steps, [](auto Step) {
    return Step.getOp() == DW_OP_LLVM_extract_bits_sext ||
           Step.getOp() == DW_OP_LLVM_extract_bits_zext;
  });
  // LLVM's passes do not agree on what an indirect stack value means.
  if (IsValue && IsIndirect)
    return nullptr;
  // Anything else computed without DW_OP_stack_value is an address, whether or
  // not the expression ends by reading it.
  bool Computes = Steps.size() > NumOperandUses;
  bool IsAddress = !IsValue && !Extracts && (IsIndirect || Computes);
  if (IsAddress && !IsIndirect && Steps.back().getOp() == DW_OP_deref)
    Steps.pop_back();

  Reader R(Terms, Operands, StackWidth, IsIndirect);
  if (!NumOperandUses && !Operands.empty())
    R.pushOperand(0);
  if (!all_of(Steps, [&](auto Step) { return R.step(Step); }))
    return nullptr;
  if (!IsAddress)
    return R.result(Width);
  return Terms.opaque(Op::Load, Width, InPlace,
                      Terms.trunc(R.top(), StackWidth));
}

} // namespace salvor
