//===- Halves.h - Wide operations on 64-bit halves --------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_TERM_HALVES_H
#define SALVOR_LIB_TERM_HALVES_H

#include "salvor/Term/Term.h"

namespace salvor {

/// Whether operations on \p T are carried out on its halves.
inline bool hasHalves(Term T) { return T->width() > 64 && T->width() <= 128; }

/// The low 64 bits of a term for which hasHalves() holds, and the rest.
struct Halves {
  Halves(TermContext &Terms, Term T)
      : Low(Terms.trunc(T, 64)), High(Terms.extract(T, 64, T->width() - 64)) {}

  Term Low;
  Term High;
};

/// The binary operation \p O in terms of its operands' halves, or null if it
/// has no such form.
Term applyToHalves(TermContext &Terms, Op O, Term A, Term B);

/// \p A - \p B in terms of their halves.
Term subtractHalves(TermContext &Terms, Term A, Term B);

/// Op::PopCount or Op::BitLength in terms of the halves of \p A.
Term countHalves(TermContext &Terms, Op O, Term A);

/// A shift of \p A, which is wider than 64 bits, as a rearrangement of its
/// parts, or null if it has none. \p Amount is within the width and is not 0.
Term shiftParts(TermContext &Terms, Op O, Term A, unsigned Amount);

} // namespace salvor

#endif // SALVOR_LIB_TERM_HALVES_H
