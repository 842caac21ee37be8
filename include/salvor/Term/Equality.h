//===- Equality.h - Proving and refuting equalities -------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_TERM_EQUALITY_H
#define SALVOR_TERM_EQUALITY_H

#include "salvor/Term/Term.h"

namespace salvor {

/// Whether \p Candidate is proved to have the value of \p Expected wherever
/// that is defined. The work is bounded, so false does not mean that they
/// differ.
bool proveEqual(Term Candidate, Term Expected);

/// Whether inputs are found on which \p Suspect and \p Known differ. None are
/// found if \p Suspect depends on something that \p Known does not.
bool canDiffer(Term Suspect, Term Known);

} // namespace salvor

#endif // SALVOR_TERM_EQUALITY_H
