//===- Statement.h - What is said of a variable at a point ------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_LOCATIONS_STATEMENT_H
#define SALVOR_LIB_CODEGEN_LOCATIONS_STATEMENT_H

#include "CodeGen/Analysis/MachineCode.h"

namespace salvor {

/// The value that a variable's bits from Offset on have from a point on.
struct Statement {
  Point At;
  unsigned Offset, Width;
  Term Value;
};

inline bool isEarlier(const Statement &A, const Statement &B) {
  return std::pair(A.At.Block, A.At.Next) < std::pair(B.At.Block, B.At.Next);
}

/// Some bits of \p Value, which stay in place if \p Value is.
inline Term slice(TermContext &Terms, Term Value, unsigned Offset,
                  unsigned Width) {
  if (!isInPlace(Value) || Offset % 8)
    return Terms.extract(Value, Offset, Width);
  return Terms.opaque(Op::Load, Width, InPlace,
                      Terms.add(Value->operand(0), Offset / 8));
}

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_LOCATIONS_STATEMENT_H
