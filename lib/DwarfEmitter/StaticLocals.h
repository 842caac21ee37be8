//===- StaticLocals.h - Static locals of inlined functions ------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_DWARFEMITTER_STATICLOCALS_H
#define SALVOR_LIB_DWARFEMITTER_STATICLOCALS_H

#include "DwarfEmitter/Description.h"
#include "DwarfEmitter/LLVMInternals/Unit.h"

namespace salvor {

/// Declares the static locals of a module in their functions' inlined
/// instances.
class StaticLocals {
public:
  StaticLocals(llvm::AsmPrinter &Printer, llvm::BumpPtrAllocator &Allocator);

  /// Adds entries to each inlined instance within \p Subprogram, which is the
  /// entry of \p Function in \p Out.
  void addToInlinedInstances(Unit &Out, llvm::DIE &Subprogram,
                             const FunctionDescription &Function);

private:
  using EntryList = llvm::SmallVector<llvm::DIE *, 2>;
  using EntriesByOrigin = llvm::DenseMap<const llvm::DIE *, const EntryList *>;

  void addToScope(Unit &Out, llvm::DIE &Scope, const EntriesByOrigin &Statics);

  llvm::BumpPtrAllocator &Allocator;
  llvm::DenseMap<const llvm::DISubprogram *, EntryList> EntriesBySubprogram;
};

} // namespace salvor

#endif // SALVOR_LIB_DWARFEMITTER_STATICLOCALS_H
