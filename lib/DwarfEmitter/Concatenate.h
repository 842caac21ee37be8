//===- Concatenate.h - Joining DWARF expressions ----------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_DWARFEMITTER_CONCATENATE_H
#define SALVOR_LIB_DWARFEMITTER_CONCATENATE_H

#include "salvor/Dwarf/Expression.h"

namespace salvor {

/// Returns the operations of \p Prefix followed by those of \p Suffix. Branches
/// are relative, so only the fixups of \p Suffix move.
inline DwarfExpression concatenateExpressions(DwarfExpression Prefix,
                                              const DwarfExpression &Suffix) {
  for (DwarfExpression::Fixup Fixup : Suffix.Fixups) {
    Fixup.Offset += Prefix.Bytes.size();
    Prefix.Fixups.push_back(Fixup);
  }
  Prefix.Bytes.append(Suffix.Bytes);
  return Prefix;
}

} // namespace salvor

#endif // SALVOR_LIB_DWARFEMITTER_CONCATENATE_H
