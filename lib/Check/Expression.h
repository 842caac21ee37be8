//===- Expression.h - What a debugger makes of an expression ----*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// salvor::readExpression finds what the pass that wrote an expression meant.
// This finds what gdb computes from it, which is not always the same.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CHECK_EXPRESSION_H
#define SALVOR_LIB_CHECK_EXPRESSION_H

#include "Check/Cell.h"
#include "llvm/IR/DebugInfoMetadata.h"

namespace salvor::check {

/// What evaluation needs to know of the target.
struct Debugger {
  /// The width of an address, and so of the stack.
  unsigned Width;
  /// Whether conversions become typed operations, as they do from DWARF 5 on.
  bool HasTypes;
};

/// The result of an expression.
struct Evaluation {
  /// Why a debugger would reject it, or empty.
  llvm::StringRef Fault = {};
  /// The value of the variable or its address, if known.
  std::optional<uint64_t> Bits = std::nullopt;
  bool IsAddress = false;
  /// The number of bits that the value has.
  unsigned Width = 0;
};

/// Reads the given number of bytes at an address.
using MemoryReader =
    llvm::function_ref<std::optional<uint64_t>(uint64_t, unsigned)>;

/// Evaluates \p Expression, but for its fragment. \p IsIndirect says that it
/// gives an address, as that of a declare does. The fault does not depend on
/// the values of \p Operands, which may be unknown.
Evaluation evaluateExpression(const llvm::DIExpression &Expression,
                              llvm::ArrayRef<std::optional<uint64_t>> Operands,
                              bool IsIndirect, Debugger Target,
                              MemoryReader Read = nullptr);

/// Whether \p Expression does more than name one operand and a fragment.
bool computes(const llvm::DIExpression &Expression);

} // namespace salvor::check

#endif // SALVOR_LIB_CHECK_EXPRESSION_H
