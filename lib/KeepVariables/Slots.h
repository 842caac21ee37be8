//===- Slots.h - Stack slots that only a debugger reads ---------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_KEEPVARIABLES_SLOTS_H
#define SALVOR_LIB_KEEPVARIABLES_SLOTS_H

#include "llvm/ADT/BitVector.h"
#include "llvm/IR/Instructions.h"

namespace salvor {

/// Hands out slots, each to values that are kept in different blocks.
class Slots {
public:
  explicit Slots(llvm::Function &F) : F(F) {}

  /// A slot for a \p Ty during the blocks with the numbers \p Blocks. There is
  /// none if the frame has grown enough.
  llvm::AllocaInst *take(llvm::Type &Ty, const llvm::BitVector &Blocks);

private:
  llvm::Function &F;
  /// With the blocks in which each is taken.
  std::vector<std::pair<llvm::AllocaInst *, llvm::BitVector>> All;
};

/// Stores \p V to \p Slot in front of \p Before.
void addStore(llvm::Value &V, llvm::AllocaInst &Slot,
              llvm::Instruction &Before);

} // namespace salvor

#endif // SALVOR_LIB_KEEPVARIABLES_SLOTS_H
