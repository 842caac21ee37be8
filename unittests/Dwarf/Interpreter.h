//===- Interpreter.h - A strict DWARF evaluator -----------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// It is as strict as gdb about types, and stricter about what is undefined: a
// shift by 64, an overflowing division, a read of a byte that was never placed.
// It shares no code with the terms' evaluator, and uses the host's floats.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_UNITTESTS_DWARF_INTERPRETER_H
#define SALVOR_UNITTESTS_DWARF_INTERPRETER_H

#include "Dwarf/Machine.h"
#include "salvor/Dwarf/Expression.h"

namespace salvor {

/// What a debugger would make of an expression.
struct Reading {
  llvm::APInt Bits;
  /// The bits for which there is no value.
  llvm::APInt Lost;
  /// Why there is no reading, or empty.
  std::string Error;
  /// The float on top of the stack when the value became unavailable, if any.
  std::optional<double> RejectedFloat = std::nullopt;
};

/// The error for which a debugger says that the variable is optimized out.
constexpr const char *Unavailable = "the caller does not give an entry value";

/// Reads a variable of \p Width bits at \p Location.
Reading readLocation(const DwarfExpression &Location, unsigned Width,
                     const Machine &State);

/// Reads the 64-bit integer that \p Value leaves on the stack.
Reading readValue(const DwarfExpression &Value, const Machine &State);

} // namespace salvor

#endif // SALVOR_UNITTESTS_DWARF_INTERPRETER_H
