//===- PathValues.h - Values along a path -----------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_TRANSFORMS_PATHVALUES_H
#define SALVOR_LIB_TRANSFORMS_PATHVALUES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/IR/ConstantRange.h"

namespace llvm {
class AAResults;
class BasicBlock;
class CmpInst;
class Constant;
class Instruction;
class LazyValueInfo;
class LoadInst;
class Value;
} // namespace llvm

namespace salvor {

/// What values are at the end of a path, given that control came along it. The
/// first block of the path only supplies the edge by which the others are
/// entered.
class PathValues {
public:
  PathValues(llvm::ArrayRef<llvm::BasicBlock *> Path,
             llvm::LazyValueInfo &Ranges, llvm::AAResults &Aliases)
      : Path(Path), Ranges(Ranges), Aliases(Aliases) {}

  /// The constant that \p V is, or null.
  llvm::Constant *constant(llvm::Value &V) {
    return constant(V, Path.size() - 1);
  }

  /// The result of \p Test if its first operand were \p Left, a value that is
  /// available on the first edge. Null if unknown.
  llvm::Constant *compare(llvm::CmpInst &Test, llvm::Value &Left);

private:
  // In these, \p Step is the block of the path in which the value is used.
  size_t definingStep(llvm::Value &V, size_t Step) const;
  llvm::Constant *constant(llvm::Value &V, size_t Step);
  llvm::Value *onEntry(llvm::Value &V, size_t Step);
  llvm::ConstantRange range(llvm::Value &V, size_t Step);
  llvm::Value *evaluate(llvm::Instruction &I, size_t Step);
  llvm::Constant *evaluateCompare(llvm::CmpInst &Test, size_t Step);
  llvm::Value *evaluateLoad(llvm::LoadInst &Load, size_t Step);
  llvm::Constant *compare(llvm::CmpInst &Test, llvm::Value &Left,
                          llvm::Value &Right);

  llvm::ArrayRef<llvm::BasicBlock *> Path;
  llvm::LazyValueInfo &Ranges;
  llvm::AAResults &Aliases;
  /// How many more instructions may be evaluated.
  unsigned Budget = 32;
};

} // namespace salvor

#endif // SALVOR_LIB_TRANSFORMS_PATHVALUES_H
