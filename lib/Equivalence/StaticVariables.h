//===- StaticVariables.h ----------------------------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_EQUIVALENCE_STATICVARIABLES_H
#define SALVOR_LIB_EQUIVALENCE_STATICVARIABLES_H

#include "Equivalence/StackRegions.h"
#include "salvor/Dwarf/Expression.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/ValueHandle.h"

namespace salvor {

/// Keeps what is known of a module's static variables when they lose storage.
class StaticVariables {
public:
  /// Up to 64 bits of a variable that never change.
  struct Word {
    BitRange Bits;
    uint64_t Value;
  };

  struct Remains {
    llvm::SmallVector<Word, 1> Unchanging;
    /// Whether stores were deleted from a part that was kept.
    bool IsStale = false;
  };

  /// Visits a variable with its location, or none if nothing of it is known.
  using Visitor = llvm::function_ref<void(
      const llvm::DICompileUnit &, const llvm::DIGlobalVariable &,
      const std::optional<DwarfExpression> &)>;

  /// To be called around each pass that may split or delete globals.
  void beforePass(llvm::Module &M);
  void afterPass();

  /// To be called before the first pass of a ThinLTO back end.
  void afterImport(const llvm::Module &M);

  /// Visits the variables of \p M that LLVM would not describe as well.
  void describe(const llvm::Module &M, ExpressionOptions Options,
                Visitor Visit) const;

  /// The variables that have lost storage or stores.
  llvm::MapVector<const llvm::DIGlobalVariable *, Remains> Changed;

private:
  /// A global that holds all or part of a variable, before a pass.
  struct Part {
    llvm::WeakVH Storage;
    const llvm::DIGlobalVariable *Variable;
    llvm::SmallVector<Word, 1> Unchanging = {};
    /// If the program only writes it, how many uses it has.
    unsigned UnreadUses = 0;
  };

  void addPart(llvm::GlobalVariable &Storage,
               const llvm::DIGlobalVariableExpression &Link);

  std::vector<Part> Before;
};

} // namespace salvor

#endif // SALVOR_LIB_EQUIVALENCE_STATICVARIABLES_H
