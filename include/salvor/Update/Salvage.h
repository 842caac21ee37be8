//===- Salvage.h - Records of values that go away ---------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A record is read as a term, the value that goes away is replaced by what it
// computes, and the term is written back. The result is exact in width and
// sign. A record that cannot be written so is killed, never approximated.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_UPDATE_SALVAGE_H
#define SALVOR_UPDATE_SALVAGE_H

#include "salvor/Term/Lift.h"
#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class DbgVariableRecord;
class DominatorTree;
class Instruction;
} // namespace llvm

namespace salvor {

/// Rewrites the records that use any of \p Dead in terms of values that stay.
/// The instructions must still have their operands. With \p Dominators, a phi
/// is salvaged too, as a select on the conditions of the branches before it.
void salvageRecords(llvm::ArrayRef<llvm::Instruction *> Dead,
                    const llvm::DominatorTree *Dominators = nullptr);

/// Salvages the records of \p Dead and erases them. They may use each other,
/// but nothing else may use them. Erasing a whole chain at once is faster and
/// gives shorter expressions.
void eraseInstructions(llvm::ArrayRef<llvm::Instruction *> Dead,
                       const llvm::DominatorTree *Dominators = nullptr);

/// Rewrites the records of \p Wide for a pass that has split it into \p Parts,
/// least significant first, which must be available at those records. A record
/// becomes one fragment for each register, also if it was a fragment already.
void splitRecords(llvm::Value &Wide, llvm::ArrayRef<llvm::Value *> Parts);

/// Reads and writes records as terms whose anchors are IR values, for updates
/// that the functions above do not cover.
class RecordEditor {
public:
  explicit RecordEditor(const llvm::DataLayout &Layout) : Layout(Layout) {}

  TermContext &terms() { return Terms; }

  /// \p V itself, as an anchor or a constant. Unknown for undef and poison.
  Term leaf(const llvm::Value *V);

  /// What \p V computes, looking through each instruction for which
  /// \p IsAvailable does not hold. Unknown if one of those is not pure.
  Term expand(const llvm::Value *V,
              llvm::function_ref<bool(const llvm::Instruction &)> IsAvailable);

  /// The value of the variable, or fragment, of \p Record. \p Operand supplies
  /// the term of each of its operands.
  Term read(const llvm::DbgVariableRecord &Record, OperandLifter Operand);

  /// Makes \p Record, which must be in a block, say \p T. If that is too wide
  /// for one expression, records for further fragments are added after it.
  /// Returns false, and kills the record, if that cannot be said exactly.
  bool write(llvm::DbgVariableRecord &Record, Term T);

private:
  Term expand(const llvm::Value *V,
              llvm::function_ref<bool(const llvm::Instruction &)> IsAvailable,
              unsigned &Budget);
  Term inRegisters(Term T);

  const llvm::DataLayout &Layout;
  TermContext Terms;
};

} // namespace salvor

#endif // SALVOR_UPDATE_SALVAGE_H
