//===- Invert.h - Recovering a part of a term from the whole ----*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// After y = 4 * x + 5, the low 62 bits of x are (y - 5) >> 2.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_TERM_INVERT_H
#define SALVOR_TERM_INVERT_H

#include "salvor/Term/Term.h"

namespace salvor {

/// Visits the terms within \p Whole that invert() may be able to recover.
void forEachInvertiblePart(Term Whole, llvm::function_ref<void(Term)> Visit);

/// Given that \p Whole equals \p Value, as many low bits of \p Part as follow
/// from that, or unknown. The result may use other parts of \p Whole.
Term invert(TermContext &Terms, Term Whole, Term Value, Term Part);

/// Given that \p Whole equals \p Value, a term equal to the sum \p Target in
/// which \p Atom has been cancelled by a multiple of \p Whole, or unknown.
/// This is exact where invert() would lose high bits: from p = a + 8 * i it
/// rewrites b + 8 * i as b + p - a.
Term cancel(TermContext &Terms, Term Whole, Term Value, Term Target, Term Atom);

} // namespace salvor

#endif // SALVOR_TERM_INVERT_H
