//===- StackRegions.h - Parts of allocas and variables ----------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_EQUIVALENCE_STACKREGIONS_H
#define SALVOR_LIB_EQUIVALENCE_STACKREGIONS_H

#include "Support/BitRange.h"
#include "salvor/Dwarf/Expression.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include <optional>

namespace salvor {

/// One instance of a variable: the variable, and where it was inlined.
using VariableKey =
    std::pair<const llvm::DILocalVariable *, const llvm::DILocation *>;

inline VariableKey keyOf(const llvm::DbgVariableRecord &R) {
  return {R.getVariable(), R.getDebugLoc().getInlinedAt()};
}

/// The bits of \p Variable that \p Expression is about.
BitRange fragmentOf(const llvm::DIVariable &Variable,
                    const llvm::DIExpression &Expression);
inline BitRange fragmentOf(const llvm::DbgVariableRecord &R) {
  return fragmentOf(*R.getVariable(), *R.getExpression());
}

/// The elements of \p Expression without its fragment.
inline llvm::ArrayRef<uint64_t>
computationOf(const llvm::DIExpression &Expression) {
  return Expression.getElements().drop_back(Expression.isFragment() ? 3 : 0);
}

/// The \p Bits of \p Whole, which are whole bytes, if they hold no address.
std::optional<llvm::APInt> bitsOf(llvm::Constant &Whole, BitRange Bits,
                                  const llvm::DataLayout &Layout);

/// Memory in an alloca, or behind an argument that inlining may make one.
struct Region {
  llvm::Value *Base = nullptr;
  /// Counted from Base.
  BitRange Bits = {};
};

/// The \p Size bits at \p Pointer, or an unknown part of its object.
Region regionAt(llvm::Value *Pointer, std::optional<int64_t> Size,
                const llvm::DataLayout &Layout);

/// The region of \p Size bits to which the value of \p R points.
Region regionNamedBy(const llvm::DbgVariableRecord &R, int64_t Size,
                     const llvm::DataLayout &Layout);

/// Visits the \p Size bits at \p Pointer, or each object that they may be in.
void forEachRegion(llvm::Value *Pointer, std::optional<int64_t> Size,
                   const llvm::DataLayout &Layout,
                   llvm::function_ref<void(Region)> Visit);

/// Visits what \p I may write through its operands. An exact region is written
/// for certain and in full.
void forEachWrite(llvm::Instruction &I, llvm::function_ref<void(Region)> Visit);

/// The memory in which some bits of a variable live for all of its life.
struct Home {
  VariableKey Variable;
  llvm::Value *Base;
  /// What to add to a position in Base to get the one in the variable.
  int64_t Shift;
  /// Counted from the start of the variable.
  BitRange Extent;

  bool operator==(const Home &) const = default;
};

/// Whether \p R says where its variable is, rather than what it is.
inline bool givesAddress(const llvm::DbgVariableRecord &R) {
  return R.isDbgDeclare() ||
         (R.isDbgValue() && llvm::is_contained(R.getExpression()->getElements(),
                                               llvm::dwarf::DW_OP_deref));
}

/// The home that \p R announces, if it does.
std::optional<Home> homeOf(const llvm::DbgVariableRecord &R,
                           const llvm::DataLayout &Layout);

} // namespace salvor

#endif // SALVOR_LIB_EQUIVALENCE_STACKREGIONS_H
