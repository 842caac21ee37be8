//===- Limbs.h - Long arithmetic on terms -----------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_TERM_LIMBS_H
#define SALVOR_LIB_TERM_LIMBS_H

#include "salvor/Term/Term.h"

namespace salvor {

/// The parts of a wide value, least significant first. A limb may be unknown.
using Limbs = llvm::SmallVector<Term, 4>;

/// Wrapping arithmetic on values of one width, in operations on their limbs.
class LongArithmetic {
public:
  /// The top limb is narrower if \p LimbWidth does not divide \p Width.
  LongArithmetic(TermContext &Terms, unsigned Width, unsigned LimbWidth)
      : Terms(Terms), Width(Width), LimbWidth(LimbWidth) {}

  /// Op::Add, Op::Mul, Op::And, Op::Or or Op::Xor. The time for a product is
  /// quadratic in the number of limbs.
  Limbs binary(Op O, Limbs A, const Limbs &B);
  Limbs subtract(Limbs A, const Limbs &B);
  Limbs negate(const Limbs &A) { return subtract(zero(), A); }
  /// Op::Eq, Op::ULt or Op::SLt.
  Term compare(Op O, const Limbs &A, const Limbs &B);

private:
  unsigned widthOf(unsigned Index) const {
    return std::min(LimbWidth, Width - (Index * LimbWidth));
  }
  Limbs zero();
  Limbs add(Limbs A, const Limbs &B);
  Limbs multiply(const Limbs &A, const Limbs &B);
  Term highProduct(Term A, Term B);

  TermContext &Terms;
  unsigned Width;
  unsigned LimbWidth;
};

} // namespace salvor

#endif // SALVOR_LIB_TERM_LIMBS_H
