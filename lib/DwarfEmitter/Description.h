//===- Description.h - What to write about a function -----------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_DWARFEMITTER_DESCRIPTION_H
#define SALVOR_LIB_DWARFEMITTER_DESCRIPTION_H

#include "salvor/Dwarf/Expression.h"
#include "llvm/ADT/BitVector.h"

namespace llvm {
class DIFile;
class DILocalVariable;
class DILocation;
class MachineInstr;
} // namespace llvm

namespace salvor {

/// An address at which a debugger may look a frame up. Each instruction has
/// two: its first byte, where the newest frame stops, and its last byte, where
/// a caller's frame is looked up. They differ in state only for a call.
using Position = unsigned;

constexpr Position Never = ~0U;

inline Position before(unsigned Instruction) { return 2 * Instruction; }
inline Position inside(unsigned Instruction) { return (2 * Instruction) + 1; }

/// The positions from Begin up to but excluding End.
struct Interval {
  Position Begin, End;
};

struct VariableDescription {
  struct Range : Interval {
    /// An index into FunctionDescription::Expressions.
    unsigned Expression;
  };

  const llvm::DILocalVariable *Variable;
  const llvm::DILocation *InlinedAt;
  llvm::SmallVector<Range, 2> Ranges = {};
  /// Whether the one range covers all of the variable's scope.
  bool IsThroughout = false;
  /// Whether it stands for an unnamed object that implicit pointers lead to.
  bool IsTemporary = false;
};

struct CallDescription {
  struct Argument {
    unsigned DwarfRegister;
    DwarfExpression Value;
  };

  unsigned Instruction;
  bool IsTail;
  /// The callee by name or, failing that, by address. Both may be absent.
  const llvm::GlobalValue *Callee = nullptr;
  std::optional<DwarfExpression> Target = std::nullopt;
  llvm::SmallVector<Argument, 2> Arguments = {};
  /// Without one, gdb ignores a tail call.
  bool HasReturnAddress = true;
};

/// A row of the line table that lets a debugger stop at a statement.
struct AddedStop {
  unsigned Instruction;
  unsigned Line;
  const llvm::DIFile *File;
  /// The statement in the source model, and the copy of its function.
  unsigned Step;
  const llvm::DILocation *InlinedAt;
  unsigned Order = 0;
};

/// Stops that get a scope to themselves, so that gdb sets breakpoints there.
struct BreakpointScope {
  llvm::SmallVector<unsigned, 4> Instructions;
  /// The index of a variable of the scope around it. Without one, that is the
  /// function's.
  std::optional<unsigned> Beside;
};

/// The variables and calls of one function.
struct FunctionDescription {
  /// The instructions that positions count.
  std::vector<const llvm::MachineInstr *> Instructions;
  std::vector<DwarfExpression> Expressions;
  std::vector<VariableDescription> Variables;
  /// For each target of an implicit pointer, its index in Variables. An object
  /// without a variable has none.
  std::vector<std::optional<unsigned>> Pointees;
  std::vector<CallDescription> Calls;
  /// The instructions at which LLVM stops, and in order the stops added to
  /// them.
  llvm::BitVector StockStops;
  std::vector<AddedStop> Stops;
  /// The instructions at which LLVM would stop although their line may not run.
  llvm::BitVector FalseStops;
  std::vector<BreakpointScope> Copies;
};

} // namespace salvor

#endif // SALVOR_LIB_DWARFEMITTER_DESCRIPTION_H
