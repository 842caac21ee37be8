//===- Split.h - A wide value in several registers --------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_DWARF_SPLIT_H
#define SALVOR_DWARF_SPLIT_H

#include "salvor/Dwarf/Expression.h"

namespace salvor {

/// The bits of \p T in runs of \p RegisterWidth, which is 16, 32 or 64,
/// starting with the least significant. The last may be narrower.
///
/// No piece does arithmetic wider than a register: carries, shifts and
/// comparisons across a boundary are spelled out. All that remains of a wide
/// opaque term is TermContext::extract of its register-sized parts. A piece
/// that cannot be computed so, as of a wide division, is unknown. There are no
/// pieces if \p T is unknown.
llvm::SmallVector<Piece, 2> splitIntoPieces(TermContext &Terms, Term T,
                                            unsigned RegisterWidth);

} // namespace salvor

#endif // SALVOR_DWARF_SPLIT_H
