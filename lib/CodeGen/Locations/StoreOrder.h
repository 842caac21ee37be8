//===- StoreOrder.h - Stores that the scheduler moves -----------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_LOCATIONS_STOREORDER_H
#define SALVOR_LIB_CODEGEN_LOCATIONS_STOREORDER_H

#include "CodeGen/Analysis/MachineCode.h"
#include "Equivalence/MemoryResolver.h"

namespace salvor {

/// Compares the order of a function's machine stores with that of its IR.
class StoreOrder {
public:
  StoreOrder(const Code &Function, const OptimizedFunction &Original);

  /// The stores to the stack that are on the other side of \p Instruction than
  /// they were of the IR instruction at \p Location.
  llvm::SmallVector<ReorderedStore, 2>
  findReordered(unsigned Instruction, const llvm::DILocation *Location) const;

private:
  struct Store {
    unsigned Instruction;
    /// Counts the block boundaries and calls, which no store is moved across.
    unsigned Region;
    const llvm::DILocation *Location;
    std::optional<Point> At;
  };

  const OptimizedFunction &Original;
  std::vector<unsigned> Regions;
  std::vector<Store> Stores;
};

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_LOCATIONS_STOREORDER_H
