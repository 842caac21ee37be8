//===- PromotableAllocas.h -  -----------------------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_SOURCEMODEL_PROMOTABLEALLOCAS_H
#define SALVOR_LIB_SOURCEMODEL_PROMOTABLEALLOCAS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/IntrinsicInst.h"

namespace salvor {

/// Finds the allocas of an unoptimized function whose address goes nowhere,
/// and that are written only at constant offsets, with values that have terms.
class PromotableAllocas {
public:
  struct Local {
    const llvm::AllocaInst *Alloca;
    /// The bit offsets at which some write begins or ends, in order.
    llvm::SmallVector<unsigned, 2> Cuts;
    bool IsModelled = true;
  };

  /// A bit of a local. The offset is None if it is not a constant.
  struct Address {
    unsigned Index;
    unsigned Offset;
  };

  explicit PromotableAllocas(const llvm::Function &F);

  llvm::MutableArrayRef<Local> all() { return All; }

  /// Where \p Pointer points, if that is in a modelled local.
  const Address *addressOf(const llvm::Value *Pointer) const;

  /// The copies that keep a local from being modelled, as nothing else does.
  llvm::ArrayRef<const llvm::MemTransferInst *> blockingCopies() const {
    return Blocking;
  }

private:
  bool followUses(const llvm::Value &Pointer, Address At);
  bool addWrite(Address At, uint64_t Bytes);
  static void cutAtVariables(Local &L);
  void cutAtMembers(Local &L, llvm::Type *Ty, uint64_t Offset) const;

  const llvm::DataLayout &Layout;
  llvm::SmallVector<Local, 8> All;
  llvm::SmallDenseMap<const llvm::Value *, Address, 16> Addresses;
  llvm::SmallVector<const llvm::MemTransferInst *, 2> Copies, Blocking;
};

/// The \p Ty at \p Offset bytes from \p Pointer, if it is constant.
llvm::Constant *readConstant(const llvm::Value *Pointer, uint64_t Offset,
                             llvm::Type *Ty, const llvm::DataLayout &Layout);

} // namespace salvor

#endif // SALVOR_LIB_SOURCEMODEL_PROMOTABLEALLOCAS_H
