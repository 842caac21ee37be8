//===- Lift.h - From LLVM IR to terms ---------------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_TERM_LIFT_H
#define SALVOR_TERM_LIFT_H

#include "salvor/Term/Term.h"

namespace llvm {
class DataLayout;
class Type;
class Value;
} // namespace llvm

namespace salvor {

/// The width of a term for a value of type \p Ty, or 0 if there is none.
unsigned widthOf(const llvm::Type *Ty, const llvm::DataLayout &Layout);

/// Supplies the term of an operand, which may be unknown.
using OperandLifter = llvm::function_ref<Term(const llvm::Value *)>;

/// What \p V computes from its operands, whose terms \p Operand supplies. The
/// caller thereby decides how deep to go and what the anchors are. Flags that
/// only add poison are ignored.
///
/// The result is unknown for whatever is not a pure function of its operands
/// (arguments, phis, loads, calls), and for undef. A vector is the
/// concatenation of its lanes, with lane 0 lowest.
Term lift(TermContext &Terms, const llvm::Value &V,
          const llvm::DataLayout &Layout, OperandLifter Operand);

} // namespace salvor

#endif // SALVOR_TERM_LIFT_H
