//===- ValueLowering.h - Computing a term on the DWARF stack ----*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_DWARF_VALUELOWERING_H
#define SALVOR_LIB_DWARF_VALUELOWERING_H

#include "Dwarf/Assembler.h"

namespace salvor {

/// Whether \p T comes from floating-point arithmetic, whose bits are hidden.
bool yieldsFloat(Term T);

/// Bits of a register or of memory, named without computing anything.
struct Slice {
  /// Looks through the truncations and constant shifts of \p T.
  explicit Slice(Term T);

  /// Whether the bits are in current memory.
  bool isMemory() const;
  /// Whether they are the low bits of a register.
  bool isRegister() const { return Whole->is(Op::Register) && !Offset; }

  Term Whole;
  unsigned Offset = 0;
};

/// Emits the operations that compute located terms. Each public method returns
/// false, with nothing emitted, if it cannot.
class ValueLowering {
public:
  /// What the bits above a term's width hold on the stack.
  enum Upper : uint8_t { Anything = 0, Zeros = 1, Signs = 2 };

  ValueLowering(Assembler &Out, ExpressionOptions Options)
      : Out(Out), Options(Options), Word(Options.StackWidth) {}

  unsigned stackWidth() const { return Word; }
  bool hasBaseTypes() const { return Options.HasBaseTypes; }

  /// Pushes \p T as an integer.
  bool integer(Term T, Upper Wanted);
  /// Pushes \p T as an integer or a float, for DW_OP_stack_value.
  bool result(Term T);
  /// Pushes the address of the first byte of \p S, which is in memory.
  bool address(const Slice &S);

  /// Whether lldb would misread, and not refuse, something that was pushed.
  bool misleadsLldb() const { return MisleadsLldb; }

private:
  /// What is known of an entry: the bits of Upper, and these.
  using Facts = unsigned;
  /// lldb takes the entry as signed.
  static constexpr Facts Signed = 4;
  /// lldb may hold the entry, which is 0 or 1, in only 32 bits.
  static constexpr Facts Short = 8;

  bool attempt(llvm::function_ref<void()> Emit);
  Facts push(Term T, Upper Wanted);
  Facts pushAsItFalls(Term T, Upper Hint);
  Facts compute(Term T, Upper Hint);
  void truncateToWord();
  void orderAsUnsigned();
  void clearAbove(unsigned Width);
  Facts pushConstant(Term T, Upper Hint);
  Facts pushLeaf(Term T);
  Facts pushMemory(const Slice &S, unsigned Width);
  void pushAddress(const Slice &S);
  void pushBase(Term Atom, int64_t Offset);
  void pushSum(const Sum &S);
  void addConstant(int64_t Value);
  void multiply(uint64_t Factor);
  void pushSigned(Term T);
  Facts pushBitwise(Term T, Upper Hint);
  Facts pushComparison(Term T, bool IsNegated);
  void pushUnsignedQuotient(Term T);
  void pushBitCount(Term T);
  void pushSelect(Term T, llvm::function_ref<void(Term)> PushSide);
  void rejectSubnormal(Term T);
  void computeFloat(Term T);
  void pushFloat(Term T);
  void pushTruncatedFloat(Term T);
  void pushFloatToShow(Term T);
  void pushFloatFromBits(Term T);

  Assembler &Out;
  ExpressionOptions Options;
  /// The width of the stack.
  unsigned Word;
  unsigned Start = 0;
  bool Failed = false;
  bool MisleadsLldb = false;
};

} // namespace salvor

#endif // SALVOR_LIB_DWARF_VALUELOWERING_H
