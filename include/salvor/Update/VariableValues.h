//===- VariableValues.h - What variables are at each block ------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A record holds until the next one for the same bits of the same variable.
// Where paths join, it holds on only if it held on all of them.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_UPDATE_VARIABLEVALUES_H
#define SALVOR_UPDATE_VARIABLEVALUES_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include <optional>
#include <vector>

namespace salvor {

/// A variable in one inline instance.
using VariableId =
    std::pair<const llvm::DILocalVariable *, const llvm::DILocation *>;

/// The variable that \p Record is about.
inline VariableId variableOf(const llvm::DbgVariableRecord &Record) {
  return {Record.getVariable(), Record.getDebugLoc()->getInlinedAt()};
}

/// What a record says, apart from its position. It stays valid when the record
/// changes, but not when an operand is deleted or replaced everywhere.
struct Description {
  llvm::DILocalVariable *Variable = nullptr;
  const llvm::DILocation *Location = nullptr;
  llvm::DIExpression *Expression = nullptr;
  /// A ValueAsMetadata or a DIArgList.
  llvm::Metadata *Operands = nullptr;
  /// Whether the expression gives the address that the variable always has.
  bool IsHome = false;

  /// The values in Operands.
  llvm::SmallVector<llvm::Value *, 2> operands() const;

  /// Makes a record that says this, which the caller owns.
  llvm::DbgVariableRecord *create() const;

  /// Makes a record that says this, in front of \p Position.
  llvm::DbgVariableRecord &insert(llvm::BasicBlock::iterator Position) const;
};

/// The variable that \p D is about.
inline VariableId variableOf(const Description &D) {
  return {D.Variable, D.Location->getInlinedAt()};
}

/// The descriptions that hold at the end of each block of a function, as it was
/// when this was built.
class VariableValues {
public:
  /// What holds on the edge from one predecessor.
  using Incoming = std::pair<llvm::BasicBlock *, const Description *>;
  /// Finds one description for a join whose edges bring different ones.
  using Merger = llvm::function_ref<std::optional<Description>(
      llvm::BasicBlock &Join, llvm::ArrayRef<Incoming>)>;

  /// Follows the variables that \p IsWanted accepts through \p F.
  VariableValues(llvm::Function &F,
                 llvm::function_ref<bool(VariableId)> IsWanted,
                 Merger Merge = nullptr);

  /// The descriptions that hold at the end of \p Block. Equal descriptions are
  /// the same object.
  llvm::SmallVector<const Description *, 16>
  atEnd(const llvm::BasicBlock &Block) const;

  /// The place of \p Block in reverse post-order, or 0 if it is unreachable.
  unsigned position(const llvm::BasicBlock &Block) const {
    return BlockNumbers.lookup(&Block);
  }

  /// Whether \p Variable is in memory throughout, so its records are moot.
  bool hasHome(VariableId Variable) const;

  /// Visits each description from the Merger that holds at its join.
  void forEachMerged(
      llvm::function_ref<void(llvm::BasicBlock &, const Description &)>) const;

private:
  /// An index into Descriptions. The first stands for "unknown".
  using Index = unsigned;
  using Fragment = llvm::DIExpression::FragmentInfo;

  struct Variable {
    /// Each fragment that has a record, with its column in a Row.
    llvm::SmallVector<std::pair<Fragment, unsigned>, 1> Parts;
    llvm::SmallVector<Index, 1> Homes;
    bool LeavesMemory = false;
  };
  struct Assignment {
    unsigned Variable;
    unsigned Part;
    Index Value;
  };
  /// What each part of each variable is at one point.
  using Row = llvm::SmallVector<Index, 0>;
  struct Block {
    llvm::BasicBlock *Code;
    llvm::SmallVector<Assignment, 0> Assignments = {};
    llvm::SmallVector<std::pair<unsigned, Index>, 0> Merged = {};
    Row AtEnd = {};
  };

  Index intern(const Description &D);
  void note(llvm::DbgVariableRecord &Record, Block &B);
  Index mergeColumn(Block &B, unsigned Column, Merger Merge);
  Row atStart(Block &B, Merger Merge);
  bool update(Block &B, Merger Merge);

  std::vector<Description> Descriptions{1};
  llvm::DenseMap<std::tuple<VariableId, void *, void *>, Index> Indices;
  std::vector<Variable> Variables;
  llvm::DenseMap<VariableId, unsigned> VariableNumbers;
  /// In reverse post-order.
  std::vector<Block> Blocks;
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> BlockNumbers;
  unsigned NumColumns = 0;
};

} // namespace salvor

#endif // SALVOR_UPDATE_VARIABLEVALUES_H
