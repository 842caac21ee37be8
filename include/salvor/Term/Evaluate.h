//===- Evaluate.h - The value of a term -------------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_TERM_EVALUATE_H
#define SALVOR_TERM_EVALUATE_H

#include "salvor/Term/Term.h"
#include <optional>

namespace salvor {

/// Whether floating-point operations accept \p Width: float and double.
inline bool isFloatWidth(unsigned Width) { return Width == 32 || Width == 64; }

/// Applies \p O, giving \p Width bits. There is no result where the operation
/// is undefined: a division by zero or that overflows, a shift by the width or
/// more, a float that does not fit the integer.
std::optional<llvm::APInt> apply(Op O, unsigned Width,
                                 llvm::ArrayRef<llvm::APInt> Operands);

/// Supplies the value of an opaque term, if it is known.
using ValueOracle = llvm::function_ref<std::optional<llvm::APInt>(Term)>;

/// The value of \p T. Only the chosen side of a select is evaluated.
std::optional<llvm::APInt> evaluate(Term T, ValueOracle Oracle);

} // namespace salvor

#endif // SALVOR_TERM_EVALUATE_H
