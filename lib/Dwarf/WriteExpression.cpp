//===- WriteExpression.cpp - From a term to a DIExpression ----------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The result is evaluated on a stack of address-sized entries. A narrower term
// lives in the low bits of one, and the bits above are cleared or filled with
// its sign only before an operation that reads them:
//
//   udiv.8(x, 3)   is   x; constu 255; and; constu 3; div
//
// DW_OP_LLVM_convert is of no use here. With DWARF 5 it gives the entry a type,
// and gdb then refuses to combine it with a literal. Before DWARF 5, LLVM drops
// a narrowing one and widens without clearing the upper bits.
//
// readExpression takes plain arithmetic to be as wide as its operands, which is
// right as long as only low bits matter. In any other expression each operand
// is followed by a bit extraction, which says that DWARF's own rules apply. One
// that takes the whole entry costs nothing in the object file.
//
//===----------------------------------------------------------------------===//

#include "salvor/Dwarf/Expression.h"
#include "salvor/Dwarf/Records.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace salvor {
namespace {

/// Enough for the overflow of a signed 64-bit product.
constexpr unsigned MaxNodes = 400;
constexpr unsigned MaxElements = 1024;
/// LLVM's own salvage has the same limit.
constexpr unsigned MaxOperands = 16;

/// What the bits above a term must be. Signed also makes lldb, which follows C,
/// take the entry as signed.
enum Upper { Anything, Zeros, Signed };

class Writer {
public:
  Writer(TermContext &Terms, unsigned StackWidth, bool IsPlain)
      : Terms(Terms), StackWidth(StackWidth), IsPlain(IsPlain) {}

  /// An expression that leaves \p T on the stack, in list form.
  std::optional<RecordExpression> write(Term T);

private:
  void emit(std::initializer_list<uint64_t> Elements) {
    Result.Elements.append(Elements);
  }
  void with(uint64_t Literal, uint64_t Operation) {
    emit({DW_OP_constu, Literal, Operation});
  }
  bool fillsEntry(Term T) const { return T->width() == StackWidth; }
  bool isEarly(Term T) const;
  bool goesFirst(Term A, Term B) const;

  void push(Term T, Upper Wanted);
  bool fetchEarly(Term T);
  void pushConstant(Term T, Upper Wanted);
  void pushOperand(Term T);
  void pushPair(Term A, Upper ForA, Term B, Upper ForB);
  Upper compute(Term T);
  void binary(Term T, Upper ForA, Upper ForB, uint64_t Operation);
  void pushSum(Term T);
  void pushSelect(Term T);
  void pushComparison(Term T, bool IsNegated);
  Term fullQuotient(Term A, Term B);

  TermContext &Terms;
  unsigned StackWidth;
  bool IsPlain;
  RecordExpression Result;
  bool Failed = false;
  /// The number of entries that the operations in progress hold.
  unsigned Depth = 0;
  bool HasNarrowOperand = false;
  /// Terms to push before all else, in the order in which they are needed.
  SmallVector<Term, 4> Early;
};

} // namespace

static bool isNonNegative(Term T) {
  return !(T->possibleBits() >> (T->width() - 1));
}

/// Whether the low bits of \p T depend only on the low bits of its anchors,
/// which all have the width \p Width. The first anchor sets it.
static bool isPlain(Term T, unsigned StackWidth, unsigned &Width) {
  bool Fills = T->width() == StackWidth;
  if (T->is(Op::Anchor) || (T->is(Op::Load) && Fills)) {
    if (Width && Width != T->width())
      return false;
    Width = T->width();
  } else if (!is_contained({Op::Constant, Op::Add, Op::Mul, Op::And, Op::Or,
                            Op::Xor, Op::Trunc},
                           T->op())) {
    return false;
  }
  return all_of(T->operands(), [&](Term Operand) {
    return isPlain(Operand, StackWidth, Width);
  });
}

/// Once LLVM's back end has emitted a sub-register, it applies that register's
/// mask to every later whole register as well. So whatever consists of
/// full-width operands is computed before the first narrow one is read.
bool Writer::isEarly(Term T) const {
  return !anySubterm(
      T, [&](Term Part) { return Part->is(Op::Anchor) && !fillsEntry(Part); });
}

/// Whether pushing \p A before \p B spares fetching from down the stack.
bool Writer::goesFirst(Term A, Term B) const {
  auto HasFullOperand = [&](Term T) {
    return anySubterm(
        T, [&](Term Part) { return Part->is(Op::Anchor) && fillsEntry(Part); });
  };
  return HasFullOperand(A) && !isEarly(B) &&
         (!HasFullOperand(B) || (!HasNarrowOperand && isEarly(A)) ||
          (!isEarly(A) && A->size() > B->size()));
}

/// Brings \p T up from below the entries in use, if it has to come from there.
bool Writer::fetchEarly(Term T) {
  if (!HasNarrowOperand || !isEarly(T))
    return false;
  Early.push_back(T);
  Failed |= Depth > 2;
  if (Depth == 1)
    emit({DW_OP_swap});
  else if (Depth == 2)
    emit({DW_OP_rot, DW_OP_rot});
  return true;
}

void Writer::pushConstant(Term T, Upper Wanted) {
  int64_t Value = SignExtend64(T->payload(), T->width());
  if (Value < 0 && Wanted != Zeros)
    emit({DW_OP_consts, uint64_t(Value)});
  else if (Wanted == Signed)
    emit({DW_OP_consts, T->payload()});
  else
    emit({DW_OP_constu, T->payload()});
}

void Writer::pushOperand(Term T) {
  uint64_t Index = find(Result.Operands, T) - Result.Operands.begin();
  if (Index == Result.Operands.size())
    Result.Operands.push_back(T);
  HasNarrowOperand |= !fillsEntry(T);
  emit({DW_OP_LLVM_arg, Index});
  if (!IsPlain)
    emit({DW_OP_LLVM_extract_bits_sext, 0, StackWidth});
}

void Writer::push(Term T, Upper Wanted) {
  unsigned Width = T ? T->width() : 0;
  Failed |= !T || Width > StackWidth || Result.Elements.size() > MaxElements;
  if (Failed)
    return;
  if (T->is(Op::Constant))
    return pushConstant(T, Wanted);
  Upper Have = fetchEarly(T) ? Anything : compute(T);
  if (Wanted == Anything || Have == Wanted)
    return;
  if (Wanted == Zeros) {
    if (!fillsEntry(T))
      with(maskTrailingOnes<uint64_t>(Width), DW_OP_and);
    return;
  }
  // LLVM would fold the division away if it were spelled with DW_OP_constu.
  emit({DW_OP_consts, 1, DW_OP_div});
  if (!fillsEntry(T) && !(Have == Zeros && isNonNegative(T)))
    emit({DW_OP_LLVM_extract_bits_sext, 0, Width});
}

void Writer::pushPair(Term A, Upper ForA, Term B, Upper ForB) {
  bool Swap = goesFirst(B, A);
  push(Swap ? B : A, Swap ? ForB : ForA);
  ++Depth;
  push(Swap ? A : B, Swap ? ForA : ForB);
  --Depth;
  if (Swap)
    emit({DW_OP_swap});
}

void Writer::binary(Term T, Upper ForA, Upper ForB, uint64_t Operation) {
  pushPair(T->operand(0), ForA, T->operand(1), ForB);
  emit({Operation});
}

void Writer::pushSum(Term T) {
  Term A = T->operand(0);
  Term B = T->operand(1);
  auto Negated = [&](Term X) {
    bool IsNegative = X->is(Op::Mul) && X->operand(1)->is(Op::Constant) &&
                      X->operand(1)->value().isAllOnes();
    return IsNegative ? X->operand(0) : nullptr;
  };
  if (B->is(Op::Constant)) {
    push(A, Anything);
    if (isNonNegative(B))
      return emit({DW_OP_plus_uconst, B->payload()});
    return with((-B->value()).getZExtValue(), DW_OP_minus);
  }
  if (Negated(A))
    std::swap(A, B);
  pushPair(A, Anything, Negated(B) ? Negated(B) : B, Anything);
  emit({Negated(B) ? DW_OP_minus : DW_OP_plus});
}

/// There is no branch, so it is b ^ ((a ^ b) * condition).
void Writer::pushSelect(Term T) {
  pushPair(T->operand(2), Anything, T->operand(1), Anything);
  emit({DW_OP_over, DW_OP_xor});
  Depth += 2;
  push(T->operand(0), Zeros);
  Depth -= 2;
  emit({DW_OP_mul, DW_OP_xor});
}

void Writer::pushComparison(Term T, bool IsNegated) {
  Term A = T->operand(0);
  Term B = T->operand(1);
  if (T->is(Op::Eq))
    return binary(T, Zeros, Zeros, IsNegated ? DW_OP_ne : DW_OP_eq);
  // DWARF compares with a sign. Flipping it orders the entries as if unsigned.
  bool Flip = T->is(Op::ULt) && fillsEntry(A);
  if (Flip) {
    Term Sign = Terms.constant(APInt::getSignMask(StackWidth));
    A = Terms.binary(Op::Xor, A, Sign);
    B = Terms.binary(Op::Xor, B, Sign);
  }
  Upper Needed = Flip || T->is(Op::SLt) ? Signed : Zeros;
  pushPair(A, Needed, B, Needed);
  emit({IsNegated ? DW_OP_ge : DW_OP_lt});
}

/// DWARF divides with a sign. Half of \p A has none, and twice its quotient is
/// at most one too small. A divisor with the top bit set goes at most once.
Term Writer::fullQuotient(Term A, Term B) {
  Term Half = Terms.binary(Op::SDiv, Terms.binary(Op::LShr, A, 1), B);
  Term IsSmall = Terms.compare(CmpInst::ICMP_SGE, B, Terms.sub(B, B));
  Term Factor = Terms.binary(Op::Mul, Terms.zext(IsSmall, StackWidth), 2);
  Term Estimate = Terms.binary(Op::Mul, Half, Factor);
  Term Rest = Terms.sub(A, Terms.binary(Op::Mul, Estimate, B));
  return Terms.add(
      Estimate,
      Terms.zext(Terms.compare(CmpInst::ICMP_UGE, Rest, B), StackWidth));
}

/// Pushes \p T and returns what is known of the bits above it.
Upper Writer::compute(Term T) {
  Term A = T->operands().empty() ? nullptr : T->operand(0);
  Term B = T->operands().empty() ? nullptr : T->operands().back();
  switch (T->op()) {
  case Op::Anchor:
    Failed |= A != nullptr;
    pushOperand(T);
    return Anything;
  case Op::Load:
    Failed |= T->operands().size() != 1 || T->width() % 8;
    push(A, Zeros);
    if (fillsEntry(T))
      emit({DW_OP_deref});
    else
      emit({DW_OP_deref_size, T->width() / 8});
    if (!IsPlain)
      emit({DW_OP_LLVM_extract_bits_sext, 0, StackWidth});
    return Zeros;
  case Op::Trunc:
    push(A, Anything);
    return Anything;
  case Op::ZExt:
    push(A, Zeros);
    // lldb's result of a comparison is an int until it meets a literal.
    if (A->width() == 1 && T->width() > 32)
      with(1, DW_OP_and);
    return Zeros;
  case Op::SExt:
    push(A, Signed);
    return Signed;
  case Op::Concat:
    push(Terms.binary(
             Op::Or, Terms.zext(B, T->width()),
             Terms.binary(Op::Shl, Terms.zext(A, T->width()), B->width())),
         Anything);
    return Anything;
  case Op::Add:
    pushSum(T);
    return Anything;
  case Op::Mul:
    binary(T, Anything, Anything, DW_OP_mul);
    return Anything;
  case Op::Xor:
    if (B->isConstant(1) && A->op() >= Op::Eq && A->op() <= Op::SLt) {
      pushComparison(A, /*IsNegated=*/true);
      return Zeros;
    }
    [[fallthrough]];
  case Op::And:
  case Op::Or:
    binary(T, Anything, Anything,
           T->is(Op::And)  ? DW_OP_and
           : T->is(Op::Or) ? DW_OP_or
                           : DW_OP_xor);
    return Anything;
  case Op::Shl:
    binary(T, Anything, Zeros, DW_OP_shl);
    return Anything;
  case Op::LShr:
    binary(T, Zeros, Zeros, DW_OP_shr);
    return Zeros;
  case Op::AShr:
    binary(T, Signed, Zeros, DW_OP_shra);
    return Signed;
  case Op::UDiv:
    if (fillsEntry(T) && !(isNonNegative(A) && isNonNegative(B)))
      push(fullQuotient(A, B), Anything);
    else
      binary(T, Zeros, Zeros, DW_OP_div);
    return Zeros;
  case Op::SDiv:
    binary(T, Signed, Signed, DW_OP_div);
    return Signed;
  case Op::URem:
    pushPair(A, Zeros, B, Zeros);
    // Adding makes the divisor, and so the operation, unsigned in lldb.
    if (fillsEntry(T))
      emit({DW_OP_plus_uconst, 0});
    emit({DW_OP_mod});
    return Zeros;
  case Op::SRem:
    // DW_OP_mod has no sign.
    pushPair(A, Signed, B, Signed);
    emit({DW_OP_over, DW_OP_over, DW_OP_div, DW_OP_mul, DW_OP_minus});
    return Signed;
  case Op::Eq:
  case Op::ULt:
  case Op::SLt:
    pushComparison(T, /*IsNegated=*/false);
    return Zeros;
  case Op::Select:
    pushSelect(T);
    return Anything;
  default:
    Failed = true;
    return Anything;
  }
}

std::optional<RecordExpression> Writer::write(Term T) {
  push(T, Anything);
  auto Body = std::exchange(Result.Elements, {});
  HasNarrowOperand = false;
  for (Term Pending : reverse(Early))
    push(Pending, Anything);
  Result.Elements.append(Body);
  if (Failed || Result.Elements.size() > MaxElements ||
      Result.Operands.empty() || Result.Operands.size() > MaxOperands)
    return std::nullopt;
  return std::move(Result);
}

/// Drops the list form if the only operand is read once, at the start. More of
/// LLVM's back end understands that.
static void chooseForm(RecordExpression &E) {
  ArrayRef<uint64_t> Elements = E.Elements;
  auto Steps = make_range(DIExpression::expr_op_iterator(Elements.begin()),
                          DIExpression::expr_op_iterator(Elements.end()));
  E.IsList = any_of(drop_begin(Steps), [](DIExpression::ExprOperand Step) {
    return Step.getOp() == DW_OP_LLVM_arg;
  });
  if (!E.IsList)
    E.Elements.erase(E.Elements.begin(), E.Elements.begin() + 2);
}

static std::optional<RecordExpression>
writeList(TermContext &Terms, Term T, unsigned StackWidth, bool MustBePlain) {
  unsigned Width = 0;
  bool IsPlain = isPlain(T, StackWidth, Width);
  if (MustBePlain && !IsPlain)
    return std::nullopt;
  auto Result = Writer(Terms, StackWidth, IsPlain).write(T);
  if (Result)
    chooseForm(*Result);
  return Result;
}

std::optional<RecordExpression> writeExpression(TermContext &Terms, Term T,
                                                bool IsIndirect,
                                                unsigned StackWidth) {
  if (!T || T->size() > MaxNodes)
    return std::nullopt;
  bool IsLoad = T->is(Op::Load) && T->operands().size() == 1;
  if (IsLoad && (IsIndirect || T->payload() == InPlace)) {
    // LLVM takes a bit extraction in an address to be one from memory.
    auto Address =
        writeList(Terms, T->operand(0), StackWidth, /*MustBePlain=*/true);
    if (Address && !Address->IsList) {
      if (!IsIndirect)
        Address->Elements.push_back(DW_OP_deref);
      return Address;
    }
  }
  if (IsIndirect)
    return std::nullopt;
  // The back end can split a wide operand as long as nothing is done to it.
  Term Whole = T->is(Op::Trunc) ? T->operand(0) : T;
  if (Whole->is(Op::Anchor) && Whole->operands().empty() &&
      (Whole == T || Whole->width() > StackWidth))
    return RecordExpression{{}, {Whole}};
  auto Result = writeList(Terms, T, StackWidth, /*MustBePlain=*/false);
  if (Result)
    Result->Elements.push_back(DW_OP_stack_value);
  return Result;
}

} // namespace salvor
