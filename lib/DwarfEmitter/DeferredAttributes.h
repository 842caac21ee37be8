//===- DeferredAttributes.h - Values that LLVM must not hash ----*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM names a split unit by a hash of its entries, and cannot hash a location
// that is a label. So a string of the same size stands in for it, until LLVM
// starts to print the unit. No handler is called then. But the unit's first
// entry is given an expression, and printing that calls back.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_DWARFEMITTER_DEFERREDATTRIBUTES_H
#define SALVOR_LIB_DWARFEMITTER_DEFERREDATTRIBUTES_H

#include "llvm/CodeGen/DIE.h"
#include "llvm/MC/MCExpr.h"

namespace salvor {

/// The attributes of one split unit that get their values late.
class DeferredAttributes final : public llvm::MCTargetExpr {
public:
  /// Gives \p Root a line number of zero, which says nothing.
  DeferredAttributes(llvm::DIE &Root, llvm::BumpPtrAllocator &Allocator);
  ~DeferredAttributes() override = default;

  /// What \p Entry is to have for now instead of \p Offset, which takes four
  /// bytes. \p Hash goes into the name of the unit.
  llvm::DIEValue postpone(llvm::DIE &Entry, const llvm::DIEValue &Offset,
                          uint64_t Hash);

  void printImpl(llvm::raw_ostream &OS, const llvm::MCAsmInfo *) const override;
  bool evaluateAsRelocatableImpl(llvm::MCValue &Result,
                                 const llvm::MCAssembler *) const override;
  void visitUsedExpr(llvm::MCStreamer &) const override {}
  llvm::MCFragment *findAssociatedFragment() const override { return nullptr; }

private:
  void replaceAll() const;

  llvm::BumpPtrAllocator &Allocator;
  mutable std::vector<std::pair<llvm::DIE *, llvm::DIEValue>> Postponed;
};

} // namespace salvor

#endif // SALVOR_LIB_DWARFEMITTER_DEFERREDATTRIBUTES_H
