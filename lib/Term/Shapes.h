//===- Shapes.h - Tests that the simplifier makes ---------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_TERM_SHAPES_H
#define SALVOR_LIB_TERM_SHAPES_H

#include "salvor/Term/Term.h"

namespace salvor {

/// The payload of a sum that is too long to keep in normal form.
constexpr uint64_t Unsorted = 1;

/// Those of the low 64 bits that a term of \p Width has.
inline uint64_t maskOf(unsigned Width) {
  return llvm::maskTrailingOnes<uint64_t>(std::min(Width, 64U));
}

inline bool isConstant(Term T) { return T->is(Op::Constant); }

inline bool isZero(Term T) { return isConstant(T) && T->value().isZero(); }

/// Whether the sign bit of \p T is known to be clear.
inline bool isNonNegative(Term T) {
  return T->width() <= 64 && !(T->possibleBits() >> (T->width() - 1));
}

/// Whether Sum takes \p T apart.
inline bool isSum(Term T) {
  return T->width() <= 64 && ((T->is(Op::Add) && T->payload() != Unsorted) ||
                              (T->is(Op::Mul) && isConstant(T->operand(1))));
}

} // namespace salvor

#endif // SALVOR_LIB_TERM_SHAPES_H
