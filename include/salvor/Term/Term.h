//===- Term.h - Typed terms -------------------------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A term says how a value is computed from anchors. Its type is an exact bit
// width. Sign and floating point belong to the operation, as they do in the
// machine: SDiv reads its operands as signed, and FAdd reads 32 bits as a
// float and 64 bits as a double.
//
// Terms are simplified when built and then shared, so two terms are the same
// exactly when their pointers are. A null term means "unknown", and anything
// built from it is unknown too.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_TERM_TERM_H
#define SALVOR_TERM_TERM_H

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Support/Allocator.h"
#include <deque>
#include <vector>

namespace salvor {

/// What a term does with its operands. Bitcode stores these numbers.
enum class Op : uint8_t {
  Constant,
  /// A value that is not computed from other terms. Its creator gives the
  /// payload a meaning. With operands, it is an unknown function of them.
  Anchor,
  /// What a register holds now. The payload is its DWARF number.
  Register,
  /// What a register held when the function was entered.
  EntryValue,
  /// The canonical frame address.
  Frame,
  /// The address of a global. The payload is the llvm::GlobalValue.
  Symbol,
  /// The bits at an address: now, or in the memory that operand 1 names.
  Load,

  // Subtraction, negation and a left shift by a constant are sums of products.
  Add,
  Mul,
  UDiv,
  SDiv,
  URem,
  SRem,
  And,
  Or,
  Xor,
  Shl,
  LShr,
  AShr,

  // Comparisons are one bit wide. The others are these, swapped or negated.
  Eq,
  ULt,
  SLt,
  FEq,
  FLt,

  Select,
  /// Operand 0 above operand 1.
  Concat,
  Trunc,
  ZExt,
  SExt,
  /// The number of bits that are set.
  PopCount,
  /// The number of bits up to the highest that is set.
  BitLength,

  FAdd,
  FSub,
  FMul,
  FDiv,
  FConvert,
  SIToFP,
  UIToFP,
  FPToSI,
  FPToUI,
};

class TermNode;

/// A term, or null for an unknown value.
using Term = const TermNode *;

/// The shared, immutable body of a term.
class TermNode {
public:
  Op op() const { return Operation; }
  bool is(Op O) const { return Operation == O; }
  unsigned width() const { return Width; }
  llvm::ArrayRef<Term> operands() const { return {Operands, NumOperands}; }
  Term operand(unsigned Index) const { return Operands[Index]; }

  /// The value of a constant of up to 64 bits, or what identifies a leaf.
  uint64_t payload() const { return Payload; }

  /// The payload of a leaf that was built from a pointer.
  template <typename T> const T *pointer() const {
    return llvm::bit_cast<const T *>(Payload);
  }

  /// The value of a constant.
  llvm::APInt value() const;

  /// Whether this is the constant \p Value, of up to 64 bits.
  bool isConstant(uint64_t Value) const {
    return is(Op::Constant) && Width <= 64 && Payload == Value;
  }

  /// Whether the operands, if any, do not determine the value.
  bool isOpaque() const {
    return Operation > Op::Constant && Operation <= Op::Load;
  }

  /// Counts up from 0 in order of creation, for use as an index.
  unsigned id() const { return Id; }

  /// The number of nodes when written out as a tree, capped at 65535.
  unsigned size() const { return Size; }

  /// Those of the low 64 bits that can be set.
  uint64_t possibleBits() const { return PossibleBits; }

  void print(llvm::raw_ostream &OS) const;

private:
  friend class TermContext;

  Op Operation = Op::Constant;
  uint8_t NumOperands = 0;
  uint16_t Size = 1;
  unsigned Width = 0;
  unsigned Id = 0;
  unsigned Hash = 0;
  uint64_t Payload = 0;
  uint64_t PossibleBits = 0;
  Term Operands[3] = {};
  /// The low 32 bits, which machine code asks for all the time.
  mutable Term LowHalf = nullptr;
};

/// A term of up to 64 bits, read as Offset + Factor * Atom + ...
struct Sum {
  struct Addend {
    Term Atom;
    uint64_t Factor;
  };

  /// Splits \p T, which must be at most 64 bits wide.
  explicit Sum(Term T);

  /// Adds \p Factor times \p T, which must have the same width.
  void add(Term T, uint64_t Factor);

  /// The factor of \p Atom, or 0.
  uint64_t factorOf(Term Atom) const;

  unsigned Width;
  uint64_t Offset = 0;
  /// In order of the atoms' ids. No factor is 0.
  llvm::SmallVector<Addend, 4> Addends;
};

/// Owns terms and builds them in simplified form.
class TermContext {
public:
  TermContext();

  /// The number of terms built so far.
  unsigned size() const { return Count; }

  Term constant(const llvm::APInt &Value);
  /// \p Value is cut or zero-extended to \p Width.
  Term constant(unsigned Width, uint64_t Value);

  /// A term for which TermNode::isOpaque holds.
  Term opaque(Op O, unsigned Width, uint64_t Payload = 0,
              llvm::ArrayRef<Term> Operands = {});
  Term anchor(unsigned Width, const void *Name) {
    return opaque(Op::Anchor, Width, llvm::bit_cast<uint64_t>(Name));
  }
  /// What memory holds at \p Address now.
  Term load(unsigned Width, Term Address) {
    return opaque(Op::Load, Width, 0, Address);
  }

  /// Arithmetic or a comparison on two terms of one width.
  Term binary(Op O, Term A, Term B);
  /// Arithmetic or a comparison with a constant.
  Term binary(Op O, Term A, uint64_t B) {
    return A ? binary(O, A, constant(A->width(), B)) : nullptr;
  }
  Term add(Term A, Term B) { return binary(Op::Add, A, B); }
  Term add(Term A, uint64_t B) { return binary(Op::Add, A, B); }
  Term sub(Term A, Term B);
  Term neg(Term A);
  Term bitNot(Term A);
  /// Any integer or floating-point comparison.
  Term compare(llvm::CmpInst::Predicate P, Term A, Term B);
  Term select(Term Condition, Term IfTrue, Term IfFalse);
  Term concat(Term High, Term Low);
  Term sum(const Sum &S);

  /// A change of width, a count of bits, or a conversion to, from or within
  /// floating point.
  Term convert(Op O, Term A, unsigned Width);
  /// Unknown if \p A is narrower than \p Width.
  Term trunc(Term A, unsigned Width);
  /// Cuts \p A if it is wider than \p Width.
  Term zext(Term A, unsigned Width);
  /// Cuts \p A if it is wider than \p Width.
  Term sext(Term A, unsigned Width);
  /// Unknown unless all the bits lie within \p A.
  Term extract(Term A, unsigned Offset, unsigned Width);

  /// Any operation that has operands and is not opaque.
  Term operation(Op O, unsigned Width, llvm::ArrayRef<Term> Operands);
  /// The operation of \p T on other operands.
  Term rebuild(Term T, llvm::ArrayRef<Term> Operands);

  /// Rewrites \p T from the top. \p Replace returns a subterm's replacement,
  /// which may be unknown, or std::nullopt to have its operands rewritten.
  Term rewrite(Term T, llvm::function_ref<std::optional<Term>(Term)> Replace);

private:
  Term intern(Op O, unsigned Width, llvm::ArrayRef<Term> Operands,
              uint64_t Payload = 0);
  void grow();
  Term fold(Op O, unsigned Width, llvm::ArrayRef<Term> Operands);
  Term simplifyArithmetic(Op O, Term A, Term B);
  Term simplifyBitwise(Op O, Term A, Term B);
  Term simplifyShift(Op O, Term A, Term B);
  Term simplifyEquality(Term A, Term B);
  Term simplifyOrder(Op O, Term A, Term B);
  Term simplifyTrunc(Term A, unsigned Width);
  Term countBits(Op O, Term A);

  llvm::BumpPtrAllocator Allocator;
  /// An open hash table whose size is a power of two.
  std::vector<Term> Table;
  unsigned Count = 0;
  std::deque<llvm::APInt> WideValues;
  llvm::DenseMap<llvm::APInt, Term> WideConstants;
};

/// Whether \p Test holds for \p T or any term within it, other than the
/// memory that a load names and the terms whose id is below \p FirstId.
bool anySubterm(Term T, llvm::function_ref<bool(Term)> Test,
                unsigned FirstId = 0);

inline llvm::raw_ostream &operator<<(llvm::raw_ostream &OS, const TermNode &T) {
  T.print(OS);
  return OS;
}

} // namespace salvor

#endif // SALVOR_TERM_TERM_H
