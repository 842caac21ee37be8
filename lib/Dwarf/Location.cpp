//===- Location.cpp - Location descriptions of variables ------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dwarf/ValueLowering.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace salvor {

/// A value with more significant bits is too long to give word by word.
constexpr unsigned MaxBitsInWords = 512;

/// The bit at which \p P starts in a register, if only a bit piece reaches it.
static unsigned offsetInRegister(const Piece &P, unsigned Word) {
  if (!P.Value)
    return 0;
  Slice S(P.Value);
  return S.Whole->is(Op::Register) && S.Offset + P.Width > Word ? S.Offset : 0;
}

static bool needsBitPiece(const Piece &P, unsigned Word) {
  return P.Width % 8 || offsetInRegister(P, Word);
}

/// Whether \p P is memory to which a debugger may assign.
static bool isMemoryLocation(const Piece &P) {
  Slice S(P.Value);
  return S.isMemory() && S.Offset % 8 == 0 && isInPlace(S.Whole) &&
         !P.IsReadOnly;
}

/// Emits the low \p Width bits of \p Register as a value of a base type.
static bool describeTypedRegister(Assembler &Out, ValueLowering &Values,
                                  Term Register, unsigned Width) {
  if (!Values.hasBaseTypes())
    return false;
  Out.emit(DW_OP_regval_type);
  Out.unsignedOperand(Register->payload());
  Out.entryOperand(Width <= 64    ? SharedEntry::Unsigned64
                   : Width <= 128 ? SharedEntry::Unsigned128
                                  : SharedEntry::Unsigned256);
  Out.emit(DW_OP_stack_value);
  return true;
}

/// Emits a simple location description for \p P.
static bool describe(Assembler &Out, ValueLowering &Values, const Piece &P) {
  unsigned Word = Values.stackWidth();
  Term T = P.Value;
  // A debugger would show whatever lies above a term that is too narrow.
  if (!T || T->width() < P.Width)
    return false;
  if (isImplicitPointer(T)) {
    Out.implicitPointer(T->payload(), T->operand(0)->value().getSExtValue());
    return true;
  }
  Slice S(T);
  if (S.isRegister() || offsetInRegister(P, Word)) {
    if (!P.IsReadOnly) {
      Out.registerOperation(DW_OP_reg0, DW_OP_regx, S.Whole->payload());
      return true;
    }
    if (S.Offset + T->width() > Word || (Word < 64 && S.Whole->width() > Word))
      return describeTypedRegister(Out, Values, S.Whole, S.Offset + P.Width);
  }
  if (isMemoryLocation(P))
    return Values.address(S);
  if (T->is(Op::Constant) && T->width() > Word &&
      T->width() <= MaxConstantBits) {
    APInt Value = T->value().zext(alignTo(T->width(), 8));
    Out.emit(DW_OP_implicit_value);
    Out.unsignedOperand(Value.getBitWidth() / 8);
    for (unsigned Bit = 0; Bit < Value.getBitWidth(); Bit += 8)
      Out.emit(Value.extractBitsAsZExtValue(8, Bit));
    return true;
  }
  if (!Values.result(T))
    return false;
  Out.emit(DW_OP_stack_value);
  return true;
}

static void endPiece(Assembler &Out, unsigned Width, bool InBits,
                     unsigned Offset = 0) {
  Out.emit(InBits ? DW_OP_bit_piece : DW_OP_piece);
  Out.unsignedOperand(InBits ? Width : Width / 8);
  if (InBits)
    Out.unsignedOperand(Offset);
}

/// lldb refuses a piece that is an implicit value, so a constant is given word
/// by word. Both debuggers extend a zero to any width.
static bool describeConstantInWords(Assembler &Out, const Piece &P,
                                    unsigned Word) {
  if (!P.Value || !P.Value->is(Op::Constant) || P.Width <= Word ||
      P.Value->width() < P.Width || needsBitPiece(P, Word))
    return false;
  APInt Rest = P.Value->value().trunc(P.Width);
  if (Rest.getActiveBits() > MaxBitsInWords)
    return false;
  for (unsigned Left = P.Width; Left; Rest.lshrInPlace(Word)) {
    unsigned Width = Rest.isZero() ? Left : std::min(Left, Word);
    Out.constant(Rest.extractBitsAsZExtValue(Word, 0));
    Out.emit(DW_OP_stack_value);
    endPiece(Out, Width, /*InBits=*/false);
    Left -= Width;
  }
  return true;
}

/// Gives memory that is wider than the stack as a value, word by word.
static bool describeMemoryInWords(Assembler &Out, ValueLowering &Values,
                                  const Piece &P) {
  unsigned Word = Values.stackWidth();
  if (!P.Value || P.Width <= Word || P.Width > MaxBitsInWords ||
      P.Value->width() < P.Width || P.Width % 8 || isMemoryLocation(P))
    return false;
  Slice S(P.Value);
  if (!S.isMemory() || S.Offset % 8)
    return false;
  unsigned Start = Out.size();
  for (unsigned Left = P.Width; Left; S.Offset += Word) {
    if (!Values.address(S)) {
      Out.rewind(Start);
      return false;
    }
    unsigned Width = std::min(Left, Word);
    Out.emit(DW_OP_deref_size, Width / 8, DW_OP_stack_value);
    endPiece(Out, Width, /*InBits=*/false);
    Left -= Width;
  }
  return true;
}

/// Returns whether any of \p Pieces is known.
static bool describeAll(Assembler &Out, ValueLowering &Values,
                        ArrayRef<Piece> Pieces) {
  unsigned Word = Values.stackWidth();
  // lldb shows zeros for an empty piece and misplaces bit pieces, but it
  // refuses a description in which the first bit piece is empty.
  if (Values.misleadsLldb() ||
      any_of(Pieces, std::bind_back(needsBitPiece, Word)))
    endPiece(Out, 0, /*InBits=*/true);
  else if (Pieces.size() == 1)
    return describeMemoryInWords(Out, Values, Pieces[0]) ||
           describe(Out, Values, Pieces[0]);
  bool IsAnyKnown = false;
  for (const Piece &P : Pieces) {
    bool IsInWords = describeConstantInWords(Out, P, Word) ||
                     describeMemoryInWords(Out, Values, P);
    bool IsKnown = IsInWords || describe(Out, Values, P);
    IsAnyKnown |= IsKnown && !P.IsPadding;
    if (!IsInWords)
      endPiece(Out, P.Width,
               needsBitPiece(P, Word) || (!IsKnown && !P.IsPadding),
               offsetInRegister(P, Word));
  }
  return IsAnyKnown;
}

/// How many bits of \p P a debugger reads from the right register. gdb takes
/// xmm0 to xmm15 for their ymm registers, and continues in the next register
/// after 256 bits. For xmm16 to xmm31 it does so after 128 bits.
static unsigned getReadableWidth(const Piece &P) {
  if (!P.Value)
    return P.Width;
  Slice S(P.Value);
  if (!S.Whole->is(Op::Register))
    return P.Width;
  constexpr unsigned LastWideRegister = 32;
  unsigned Limit = S.Whole->payload() <= LastWideRegister ? 256 : 128;
  return std::min(P.Width, Limit - std::min(Limit, S.Offset));
}

std::optional<DwarfExpression> lowerLocation(ArrayRef<Piece> WholePieces,
                                             ExpressionOptions Options) {
  SmallVector<Piece, 4> Pieces;
  for (const Piece &P : WholePieces) {
    unsigned Width = getReadableWidth(P);
    if (Width)
      Pieces.push_back({Width, P.Value, P.IsPadding, P.IsReadOnly});
    if (Width < P.Width)
      Pieces.push_back({P.Width - Width, nullptr});
  }
  DwarfExpression Result;
  Assembler Out(Result);
  ValueLowering Values(Out, Options);
  if (!describeAll(Out, Values, Pieces))
    return std::nullopt;
  // Now that this is known, the description starts with what lldb refuses.
  if (Values.misleadsLldb()) {
    Out.rewind(0);
    describeAll(Out, Values, Pieces);
  }
  return Result;
}

} // namespace salvor
