//===- Records.h - What a debug record says, as a term ----------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_DWARF_RECORDS_H
#define SALVOR_DWARF_RECORDS_H

#include "salvor/Term/Term.h"
#include <optional>

namespace llvm {
class DIExpression;
} // namespace llvm

namespace salvor {

/// The value that \p Expression computes from \p Operands. If it describes
/// memory, or \p IsIndirect says that it yields an address, the result is a
/// load of \p Width bits with the payload InPlace. A fragment is ignored.
///
/// LLVM salvages an instruction without noting its width, so each operation is
/// read at the width of its operands, which is what the instruction did. Where
/// LLVM has not noted the sign either, or strength reduction may have changed
/// the width in a way that matters, the result is unknown.
///
/// \p StackWidth is the width of an address on the target.
Term readExpression(TermContext &Terms, const llvm::DIExpression &Expression,
                    llvm::ArrayRef<Term> Operands, unsigned Width,
                    bool IsIndirect = false, unsigned StackWidth = 64);

/// The elements of a DIExpression, and the anchors that are its operands.
struct RecordExpression {
  llvm::SmallVector<uint64_t, 16> Elements;
  llvm::SmallVector<Term, 4> Operands;
  /// Whether the elements use DW_OP_LLVM_arg, and so need an argument list.
  bool IsList = false;
};

/// The reverse of readExpression: an expression whose low bits are \p T when
/// LLVM's back end emits it and a debugger evaluates it, whatever lies above a
/// narrow operand. With \p IsIndirect, \p T must be a load, and the expression
/// yields its address.
///
/// There is none for a term without anchors, for floating-point arithmetic, for
/// arithmetic that is wider than the stack (see splitIntoPieces), or if it
/// would be unreasonably long.
std::optional<RecordExpression> writeExpression(TermContext &Terms, Term T,
                                                bool IsIndirect = false,
                                                unsigned StackWidth = 64);

} // namespace salvor

#endif // SALVOR_DWARF_RECORDS_H
