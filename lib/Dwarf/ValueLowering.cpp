//===- ValueLowering.cpp - Computing a term on the DWARF stack ------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The DWARF stack is as wide as an address, so a narrower term lives in the low
// bits of an entry. The bits above are left as they fall and are cleared or
// sign-extended only before an operation that reads them:
//
//   sdiv.32(ebx, 3)   is   breg3; sign-extend from 32; lit3; div
//
// gdb and lldb disagree about an untyped entry. gdb reads it as signed. lldb
// follows C: registers and memory are unsigned, literals are signed, and a
// comparison yields a 32-bit int. The sequences here mean the same to both.
//
//===----------------------------------------------------------------------===//

#include "Dwarf/ValueLowering.h"
#include "Term/Shapes.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace salvor {

/// The longest expression worth its space in the file.
constexpr unsigned MaxBytes = 255;

static bool isComparison(Term T) {
  return T->op() >= Op::Eq && T->op() <= Op::FLt;
}

Slice::Slice(Term T) : Whole(T) {
  if (!T->is(Op::Trunc))
    return;
  Whole = T->operand(0);
  if (!Whole->is(Op::LShr) || !Whole->operand(1)->is(Op::Constant))
    return;
  unsigned Amount = Whole->operand(1)->value().getZExtValue();
  if (Amount + T->width() <= Whole->width()) {
    Offset = Amount;
    Whole = Whole->operand(0);
  }
}

bool Slice::isMemory() const {
  return Whole->is(Op::Load) && Whole->operands().size() == 1;
}

bool ValueLowering::attempt(function_ref<void()> Emit) {
  Start = Out.size();
  Failed = false;
  Emit();
  Failed |= !Options.HasSharedEntries && Out.namesEntrySince(Start);
  if (!Failed && Out.size() - Start <= MaxBytes)
    return true;
  Out.rewind(Start);
  return false;
}

bool ValueLowering::integer(Term T, Upper Wanted) {
  return attempt([&] { push(T, Wanted); });
}

bool ValueLowering::result(Term T) {
  if (T->size() > MaxBytes)
    return false;
  return attempt([&] {
    if (yieldsFloat(T))
      pushFloatToShow(T);
    else
      push(T, Anything);
  });
}

bool ValueLowering::address(const Slice &S) {
  return attempt([&] { pushAddress(S); });
}

/// Pushes \p T as an entry whose upper bits are \p Wanted.
ValueLowering::Facts ValueLowering::push(Term T, Upper Wanted) {
  unsigned Width = T->width();
  if (Wanted == Signs && isNonNegative(T))
    Wanted = Zeros;
  Facts Have = pushAsItFalls(T, Wanted);
  if (Failed)
    return Have;
  if (Word < 64 && Wanted != Anything && !(isConstant(T) && isNonNegative(T))) {
    truncateToWord();
    Have &= ~(Signed | Short);
  }
  if (Have & Short) {
    Out.emit(DW_OP_plus_uconst, 0);
    Have = Zeros;
  }
  if (Wanted == Anything || (Have & Wanted))
    return Have;
  if (Wanted == Zeros) {
    clearAbove(Width);
    return Zeros;
  }
  if (Width == 1 && (Have & Zeros)) {
    Out.emit(DW_OP_neg);
    return Signs;
  }
  Out.with(Word - Width, DW_OP_shl);
  Out.with(1, DW_OP_div);
  Out.with(Word - Width, DW_OP_shra);
  return Signs | Signed;
}

/// Pushes \p T, with the upper bits \p Hint only where that is free.
ValueLowering::Facts ValueLowering::pushAsItFalls(Term T, Upper Hint) {
  Failed |= T->width() > Word || T->size() > MaxBytes;
  if (Failed)
    return Anything;
  if (T->width() < Word)
    return compute(T, Hint);
  return compute(T, Anything) | Zeros | Signs;
}

/// lldb adds an offset in 64 bits on any target, so an entry of a 32-bit stack
/// can have a carry above it. This makes the entry an unsigned word.
void ValueLowering::truncateToWord() { Out.emit(DW_OP_convert, 0); }

/// Prepares the top entry for a comparison as an unsigned number.
void ValueLowering::orderAsUnsigned() {
  if (Options.HasSharedEntries)
    return Out.withEntry(DW_OP_convert, SharedEntry::Unsigned64);
  Out.with(uint64_t(1) << (Word - 1), DW_OP_xor);
  Out.with(1, DW_OP_div);
}

void ValueLowering::clearAbove(unsigned Width) {
  if (Width <= 32)
    return Out.with(maskOf(Width), DW_OP_and);
  Out.with(Word - Width, DW_OP_shl);
  Out.with(Word - Width, DW_OP_shr);
}

/// Dividing by one makes lldb take the entry as signed.
void ValueLowering::pushSigned(Term T) {
  if (isConstant(T) && T->width() <= Word)
    Out.signedConstant(T->value().getSExtValue());
  else if (!(push(T, Signs) & Signed))
    Out.with(1, DW_OP_div);
}

ValueLowering::Facts ValueLowering::pushConstant(Term T, Upper Hint) {
  if (Hint == Zeros || (Hint == Anything && T->payload() < 32)) {
    Out.constant(T->payload());
    return Zeros;
  }
  Out.constant(T->value().getSExtValue());
  return isNonNegative(T) ? Zeros | Signs : Signs;
}

void ValueLowering::multiply(uint64_t Factor) {
  if (Factor >= 32 && isPowerOf2_64(Factor))
    Out.with(Log2_64(Factor), DW_OP_shl);
  else if (Factor != 1)
    Out.with(Factor, DW_OP_mul);
}

void ValueLowering::addConstant(int64_t Value) {
  if (Value < 0) {
    Out.with(-static_cast<uint64_t>(Value), DW_OP_minus);
  } else if (Value) {
    Out.emit(DW_OP_plus_uconst);
    Out.unsignedOperand(Value);
  }
}

/// Pushes \p Atom + \p Offset.
void ValueLowering::pushBase(Term Atom, int64_t Offset) {
  Slice S(Atom);
  if (S.Whole->is(Op::Frame) && !S.Offset) {
    Out.emit(DW_OP_fbreg);
    return Out.signedOperand(Offset);
  }
  if (S.isRegister()) {
    // What gdb reads from a wider register is not known to be its low bits.
    Failed |= Word < 64 && S.Whole->width() > Word;
    Out.registerOperation(DW_OP_breg0, DW_OP_bregx, S.Whole->payload());
    Out.signedOperand(Offset);
    // lldb would go on computing at the width of a vector register.
    if (S.Whole->width() > Word)
      Out.emit(DW_OP_convert, 0);
    return;
  }
  push(Atom, Anything);
  addConstant(Offset);
}

void ValueLowering::pushSum(const Sum &S) {
  int64_t Offset = SignExtend64(S.Offset, S.Width);
  const auto *Base =
      find_if(S.Addends, [](const Sum::Addend &A) { return A.Factor == 1; });
  if (Base != S.Addends.end())
    pushBase(Base->Atom, Offset);
  else if (Offset)
    Out.constant(Offset);
  bool IsEmpty = Base == S.Addends.end() && !Offset;
  for (const Sum::Addend &A : S.Addends) {
    if (&A == Base)
      continue;
    int64_t Factor = SignExtend64(A.Factor, S.Width);
    push(A.Atom, Anything);
    multiply(AbsoluteValue(Factor));
    if (!std::exchange(IsEmpty, false))
      Out.emit(Factor < 0 ? DW_OP_minus : DW_OP_plus);
    else if (Factor < 0)
      Out.emit(DW_OP_neg);
  }
}

void ValueLowering::pushAddress(const Slice &S) {
  Sum Address(S.Whole->operand(0));
  Address.Offset += S.Offset / 8;
  auto *Symbol = find_if(Address.Addends, [](const Sum::Addend &A) {
    return A.Atom->is(Op::Symbol) && A.Factor == 1;
  });
  if (Symbol == Address.Addends.end()) {
    if (Address.Addends.empty())
      return Out.constant(Address.Offset);
    return pushSum(Address);
  }
  // lldb relocates an address that starts with the symbol, when it is read.
  Out.address(Symbol->Atom->pointer<GlobalValue>(), Word / 8);
  Address.Addends.erase(Symbol);
  if (Address.Addends.empty())
    return addConstant(static_cast<int64_t>(Address.Offset));
  pushSum(Address);
  Out.emit(DW_OP_plus);
}

/// Reads no byte that lies outside the \p Width bits of \p S.
ValueLowering::Facts ValueLowering::pushMemory(const Slice &S, unsigned Width) {
  unsigned Skipped = S.Offset % 8;
  unsigned Bytes = divideCeil(Skipped + Width, 8);
  pushAddress(S);
  if (Bytes > Word / 8) {
    // address -> (byte after the word, in its place) address
    Out.emit(DW_OP_dup, DW_OP_plus_uconst, Word / 8, DW_OP_deref_size, 1);
    Out.with(Word - Skipped, DW_OP_shl);
    Out.emit(DW_OP_swap);
  }
  if (Bytes >= Word / 8)
    Out.emit(DW_OP_deref);
  else
    Out.emit(DW_OP_deref_size, Bytes);
  if (Skipped)
    Out.with(Skipped, DW_OP_shr);
  if (Bytes > Word / 8)
    Out.emit(DW_OP_or);
  return (Skipped + Width) % 8 ? Anything : Zeros;
}

ValueLowering::Facts ValueLowering::pushLeaf(Term T) {
  Slice S(T);
  Term Whole = S.Whole;
  if (S.isMemory())
    return pushMemory(S, T->width());
  // A debugger computes with only the low word of a vector register.
  Failed |= S.Offset + T->width() > Word;
  if (Whole->is(Op::Register) || Whole->is(Op::Frame)) {
    pushBase(Whole, 0);
  } else if (Whole->is(Op::EntryValue)) {
    if (isUnavailable(Whole)) {
      Out.entryValue(NoRegister);
    } else if (Options.IsInlined) {
      Out.constant(Whole->payload());
      Out.withEntry(DW_OP_call2, SharedEntry::EntryValue);
    } else if (Options.MayBeReentered) {
      // gdb looks for such a round, but lldb would use the first call's value.
      // It finds no argument whose register is spelled with a spare byte.
      Out.emit(DW_OP_entry_value, 3, DW_OP_regx, Whole->payload() | 0x80, 0);
    } else {
      Out.entryValue(Whole->payload());
    }
  } else if (Whole->is(Op::Symbol)) {
    // lldb would show the address in the file. It refuses the call instead.
    if (Options.IsRelocatable && Options.HasSharedEntries)
      Out.withEntry(DW_OP_call2, SharedEntry::Nothing);
    MisleadsLldb |= Options.IsRelocatable && !Options.HasSharedEntries;
    Out.address(Whole->pointer<GlobalValue>(), Word / 8);
  } else if (Whole != T) {
    push(Whole, Anything);
  } else {
    Failed = true;
  }
  if (S.Offset && Word < 64)
    truncateToWord();
  if (S.Offset)
    Out.with(S.Offset, DW_OP_shr);
  return S.Offset + T->width() == Word ? Zeros : Anything;
}

ValueLowering::Facts ValueLowering::pushBitwise(Term T, Upper Hint) {
  Term A = T->operand(0);
  Term B = T->operand(1);
  if (T->is(Op::Xor) && B->isConstant(1) && isComparison(A))
    return pushComparison(A, /*IsNegated=*/true);
  bool IsAnd = T->is(Op::And);
  Facts Left = pushAsItFalls(A, Hint);
  Facts Right = pushAsItFalls(B, Hint);
  Out.emit(IsAnd ? DW_OP_and : T->is(Op::Or) ? DW_OP_or : DW_OP_xor);
  return (Left & Right) | (IsAnd ? (Left | Right) & Zeros : 0);
}

ValueLowering::Facts ValueLowering::pushComparison(Term T, bool IsNegated) {
  bool IsEquality = T->is(Op::Eq) || T->is(Op::FEq);
  bool IsSignless = IsEquality || all_of(T->operands(), isNonNegative) ||
                    (T->is(Op::ULt) && T->operand(0)->width() < Word);
  for (Term Side : T->operands()) {
    if (T->is(Op::FEq) || T->is(Op::FLt)) {
      pushFloat(Side);
    } else if (T->is(Op::SLt) && !IsSignless) {
      pushSigned(Side);
    } else {
      push(Side, Zeros);
      if (!IsSignless)
        orderAsUnsigned();
    }
  }
  // gdb takes "ge" as "not lt", for a NaN too, but DWARF does not promise it.
  if (IsNegated && T->is(Op::FLt))
    Out.emit(DW_OP_lt, DW_OP_lit0, DW_OP_eq);
  else if (IsEquality)
    Out.emit(IsNegated ? DW_OP_ne : DW_OP_eq);
  else
    Out.emit(IsNegated ? DW_OP_ge : DW_OP_lt);
  return Zeros | Short;
}

/// Counts the steps that bring the operand to zero.
void ValueLowering::pushBitCount(Term T) {
  Out.emit(DW_OP_lit0);
  push(T->operand(0), Zeros);
  unsigned ToTest = Out.jump(DW_OP_skip);
  unsigned Top = Out.size();
  if (T->is(Op::PopCount))
    Out.emit(DW_OP_dup, DW_OP_lit1, DW_OP_minus, DW_OP_and);
  else
    Out.with(1, DW_OP_shr);
  Out.emit(DW_OP_swap, DW_OP_plus_uconst, 1, DW_OP_swap);
  Out.land(ToTest);
  Out.emit(DW_OP_dup);
  Out.land(Out.jump(DW_OP_bra), Top);
  Out.emit(DW_OP_drop);
}

/// DW_OP_div is signed. With both operands' top bits in doubt, the quotient is
/// 0 or 1 for a huge divisor, and else at most one above 2 * ((a >> 1) / b).
void ValueLowering::pushUnsignedQuotient(Term T) {
  push(T->operand(0), Zeros);
  push(T->operand(1), Zeros);
  if (T->width() < Word || all_of(T->operands(), isNonNegative))
    return Out.emit(DW_OP_div);
  // a b -> a b q
  Out.emit(DW_OP_over, DW_OP_lit1, DW_OP_shr, DW_OP_over, DW_OP_div, DW_OP_lit2,
           DW_OP_mul);
  if (!isNonNegative(T->operand(1))) {
    Out.emit(DW_OP_over, DW_OP_not);
    Out.with(Word - 1, DW_OP_shr);
    Out.emit(DW_OP_mul);
  }
  // a b q -> q b a -> q b (a - q * b) -> q + (a - q * b >= b)
  Out.emit(DW_OP_rot, DW_OP_swap, DW_OP_pick, 2, DW_OP_pick, 2, DW_OP_mul,
           DW_OP_minus);
  orderAsUnsigned();
  Out.emit(DW_OP_swap);
  orderAsUnsigned();
  Out.emit(DW_OP_ge, DW_OP_plus);
}

void ValueLowering::pushSelect(Term T, function_ref<void(Term)> PushSide) {
  if (!(pushAsItFalls(T->operand(0), Zeros) & Zeros))
    clearAbove(1);
  unsigned ToTrue = Out.jump(DW_OP_bra);
  PushSide(T->operand(2));
  unsigned ToEnd = Out.jump(DW_OP_skip);
  Out.land(ToTrue);
  PushSide(T->operand(1));
  Out.land(ToEnd);
}

ValueLowering::Facts ValueLowering::compute(Term T, Upper Hint) {
  auto Apply = [&](Upper Left, Upper Right, auto... Operations) {
    push(T->operand(0), Left);
    push(T->operand(1), Right);
    Out.emit(Operations...);
  };
  switch (T->op()) {
  case Op::Constant:
    return pushConstant(T, Hint);
  case Op::Add:
  case Op::Mul:
    if (Sum S(T); !S.factorOf(T))
      pushSum(S);
    else
      Apply(Anything, Anything, T->is(Op::Add) ? DW_OP_plus : DW_OP_mul);
    return Anything;
  case Op::UDiv:
    pushUnsignedQuotient(T);
    return Zeros;
  case Op::URem:
    // Both make the divisor, and so the operation, unsigned in lldb.
    Apply(Zeros, Zeros, Word < 64 ? DW_OP_convert : DW_OP_plus_uconst, 0,
          DW_OP_mod);
    return Zeros;
  case Op::SDiv:
    Apply(Signs, Signs, DW_OP_div);
    return Signs | Signed;
  case Op::SRem:
    Apply(Signs, Signs, DW_OP_over, DW_OP_over, DW_OP_div, DW_OP_mul,
          DW_OP_minus);
    return Signs;
  case Op::And:
  case Op::Or:
  case Op::Xor:
    return pushBitwise(T, Hint);
  case Op::Shl:
    Apply(Anything, Zeros, DW_OP_shl);
    return Anything;
  case Op::LShr:
    Apply(Zeros, Zeros, DW_OP_shr);
    return Zeros;
  case Op::AShr:
    pushSigned(T->operand(0));
    push(T->operand(1), Zeros);
    Out.emit(DW_OP_shra);
    return Signs | Signed;
  case Op::Eq:
  case Op::ULt:
  case Op::SLt:
  case Op::FEq:
  case Op::FLt:
    return pushComparison(T, /*IsNegated=*/false);
  case Op::Select: {
    Facts Both = Zeros | Signs | Signed;
    pushSelect(T, [&](Term Side) {
      Both &= push(Side, isConstant(Side) ? Hint : Anything);
    });
    return Both;
  }
  case Op::Concat: {
    Facts High = push(T->operand(0), Anything);
    Out.with(T->operand(1)->width(), DW_OP_shl);
    if (!isZero(T->operand(1))) {
      push(T->operand(1), Zeros);
      Out.emit(DW_OP_or);
    }
    return High & (Zeros | Signs);
  }
  case Op::PopCount:
  case Op::BitLength:
    pushBitCount(T);
    return Zeros;
  case Op::ZExt:
    push(T->operand(0), Zeros);
    return Zeros | Signs;
  case Op::SExt:
    return Signs | (push(T->operand(0), Signs) & Signed);
  case Op::FPToSI:
  case Op::FPToUI:
    pushTruncatedFloat(T);
    return T->is(Op::FPToSI) ? Signs : Zeros;
  default:
    return pushLeaf(T);
  }
}

std::optional<DwarfExpression> lowerValue(Term T, ExpressionOptions Options) {
  DwarfExpression Result;
  Assembler Out(Result);
  ValueLowering Values(Out, Options);
  if (!T || !Values.integer(T, ValueLowering::Zeros) || Values.misleadsLldb())
    return std::nullopt;
  return Result;
}

} // namespace salvor
