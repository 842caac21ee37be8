//===- Selection.h - Which functions keep their variables -------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_KEEPVARIABLES_SELECTION_H
#define SALVOR_LIB_KEEPVARIABLES_SELECTION_H

#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"

namespace salvor {

/// What patterns and attributes say of the functions of a module.
class Selection {
public:
  Selection() = default;
  /// Reads the requests in \p M, and takes them out.
  explicit Selection(llvm::Module &M);

  bool empty() const { return Kept.empty(); }
  /// Whether the variables of \p Subprogram are kept, wherever it is inlined.
  bool keeps(const llvm::DISubprogram *Subprogram) const {
    return Kept.contains(Subprogram);
  }
  bool excludes(const llvm::DISubprogram *Subprogram) const {
    return Excluded.contains(Subprogram);
  }
  void set(const llvm::DISubprogram *Subprogram, bool IsKept) {
    (IsKept ? Kept : Excluded).insert(Subprogram);
  }
  /// Whether the code of \p F may change, for its own sake or a callee's.
  bool mayChange(const llvm::Function &F) const {
    return !empty() && !F.isDeclaration() && F.getSubprogram() &&
           !F.hasOptNone() && !excludes(F.getSubprogram());
  }

private:
  llvm::DenseSet<const llvm::DISubprogram *> Kept, Excluded;
};

} // namespace salvor

#endif // SALVOR_LIB_KEEPVARIABLES_SELECTION_H
