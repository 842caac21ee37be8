//===- Cloning.h - Values after cloning -------------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Once an instruction has a copy, a use of it means whichever of the two ran
// last. An instruction gets a phi where that depends on the path. A record must
// not, or debug info would change the code, so it gets the first of these:
//
//   1. the definition, existing phi or constant that reaches its position;
//   2. the instruction's operation on operands that do;
//   3. a record at the end of each path into its block;
//   4. nothing.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_UPDATE_CLONING_H
#define SALVOR_UPDATE_CLONING_H

#include "salvor/Update/VariableValues.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace salvor {

/// From a position on, Value stands for some instruction.
struct Definition {
  llvm::Value *Value;
  llvm::BasicBlock *Block;
  /// The position is just after this, or else at the start of the block.
  llvm::Instruction *After;
};

/// The definitions of each instruction that has copies, itself included.
using Definitions =
    llvm::MapVector<llvm::Instruction *, llvm::SmallVector<Definition, 2>>;

/// Gives each operand of each record that uses one of \p Originals the
/// definition that reaches the record. Creates no instruction. The uses by
/// instructions should be rewritten first, since records can share their phis.
void rewriteClonedRecords(const Definitions &Originals);

/// Where paths that bring different descriptions of one of \p Variables join,
/// adds a record if a phi or a constant there is right for all of them.
void describeJoins(llvm::Function &F,
                   const llvm::DenseSet<VariableId> &Variables);

/// Clones code within one function. Keep one for the whole of a pass: when it
/// is destroyed, it describes the joins that the clones have made.
class Cloner {
public:
  explicit Cloner(llvm::Function &F) : F(F) {}
  Cloner(const Cloner &) = delete;
  ~Cloner();

  /// Sends the edges from \p Predecessors to a simplified copy of \p Block, and
  /// updates all uses and records. If the caller knows that those edges go on
  /// to \p Successor, the copy jumps there.
  ///
  /// \p Block must be neither an exception pad nor end in a call. If no edge
  /// into it remains, the caller must delete it. Dominator trees are not
  /// updated.
  llvm::BasicBlock &cloneBlock(llvm::BasicBlock &Block,
                               llvm::ArrayRef<llvm::BasicBlock *> Predecessors,
                               llvm::BasicBlock *Successor = nullptr);

  /// For code that the caller has copied: says that \p Copy, which is in its
  /// block, now does the work of \p Original on the paths through it.
  void addCopy(llvm::Instruction &Original, llvm::Instruction &Copy);

  /// Makes all uses of the originals that were given to addCopy(), by
  /// instructions and by records, use the definition that reaches them.
  void rewriteUses();

private:
  void addDefinition(llvm::Instruction &Original, const Definition &Copy);

  llvm::Function &F;
  Definitions Pending;
  /// The variables whose descriptions may now depend on the path.
  llvm::DenseSet<VariableId> Divided;
};

} // namespace salvor

#endif // SALVOR_UPDATE_CLONING_H
