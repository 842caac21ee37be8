//===- Semantics.h - What the targets have in common ------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_TARGET_SEMANTICS_H
#define SALVOR_LIB_CODEGEN_TARGET_SEMANTICS_H

#include "CodeGen/Analysis/MachineSymbols.h"
#include "llvm/CodeGen/MachineOperand.h"
#include "llvm/IR/Argument.h"

namespace salvor {

/// What a condition code tests, by the kind of instruction that set the flags.
struct Condition {
  llvm::CmpInst::Predicate OnIntegers, OnFloats;
  /// Whether it is the sign of the difference of two integers.
  bool IsSign = false;

  Term on(Term Flags, TermContext &Terms) const {
    bool IsResult = hasOrigin(Flags, Origin::SignAndZero);
    bool IsFloat = hasOrigin(Flags, Origin::FloatCompare);
    if (!IsResult && !IsFloat && !hasOrigin(Flags, Origin::Compare))
      return nullptr;
    Term A = Flags->operand(0);
    Term B = IsResult ? Terms.constant(A->width(), 0) : Flags->operand(1);
    if (IsSign && !IsFloat)
      return Terms.binary(Op::SLt, Terms.sub(A, B), uint64_t(0));
    llvm::CmpInst::Predicate P = IsFloat ? OnFloats : OnIntegers;
    if (P == llvm::CmpInst::BAD_ICMP_PREDICATE ||
        (IsResult && P != llvm::CmpInst::ICMP_EQ))
      return nullptr;
    return Terms.compare(P, A, B);
  }
};

/// Evaluates a condition code of AArch64 or Arm, in the order of its encoding.
inline Term armCondition(unsigned Code, Term Flags, TermContext &Terms) {
  using C = llvm::CmpInst;
  constexpr C::Predicate No = C::BAD_ICMP_PREDICATE;
  // eq, hs, mi, vs, hi, ge, gt and al. Each is followed by its opposite.
  static constexpr Condition All[] = {
      {C::ICMP_EQ, C::FCMP_OEQ},  {C::ICMP_UGE, C::FCMP_UGE},
      {No, C::FCMP_OLT, true},    {No, C::FCMP_UNO},
      {C::ICMP_UGT, C::FCMP_UGT}, {C::ICMP_SGE, C::FCMP_OGE},
      {C::ICMP_SGT, C::FCMP_OGT}, {No, No}};
  Term Holds = All[Code / 2].on(Flags, Terms);
  return Code % 2 ? Terms.bitNot(Holds) : Holds;
}

/// The address of the global or the entry of the constant pool that \p Operand
/// names, whatever its flags.
inline Term addressOf(const llvm::MachineOperand &Operand, TermContext &Terms) {
  if (Operand.isCPI())
    return Terms.add(
        makeAnchor(Terms, Origin::PoolEntry, 64, Operand.getIndex()),
        Operand.getOffset());
  if (!Operand.isGlobal())
    return nullptr;
  return Terms.add(Terms.opaque(Op::Symbol, 64,
                                llvm::bit_cast<uint64_t>(Operand.getGlobal())),
                   Operand.getOffset());
}

/// Whether \p Ty is passed in one general register.
inline bool isWord(const llvm::Type &Ty) {
  return Ty.isPointerTy() ? !Ty.getPointerAddressSpace()
                          : Ty.isIntegerTy() && Ty.getIntegerBitWidth() <= 64;
}

/// Whether \p A is passed outside the sequence of argument registers.
inline bool hasRegisterOfItsOwn(const llvm::Argument &A) {
  return A.hasNestAttr() || A.hasSwiftSelfAttr() || A.hasSwiftErrorAttr() ||
         A.hasAttribute(llvm::Attribute::SwiftAsync);
}

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_TARGET_SEMANTICS_H
