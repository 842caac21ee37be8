//===- BreakpointLocations.h ------------------------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_LINETABLE_BREAKPOINTLOCATIONS_H
#define SALVOR_LIB_CODEGEN_LINETABLE_BREAKPOINTLOCATIONS_H

#include "CodeGen/LineTable/SourcePositionMap.h"

namespace salvor {

/// The instructions that LLVM's line table will mark as starting a statement.
llvm::BitVector findStockStops(const Code &Function);

/// Removes from \p Stops the instructions that can run when their line does
/// not.
void removeFalseStops(const Code &Function,
                      llvm::ArrayRef<SourcePosition> Sites,
                      llvm::BitVector &Stops);

/// Removes the false stops from \p Stock, and finds addresses for the lines
/// that then have no stop. An instruction that is given to such a line gets
/// that line's site in \p Sites.
std::vector<AddedStop> addStops(const Code &Function, llvm::BitVector &Stock,
                                llvm::MutableArrayRef<SourcePosition> Sites);

/// The stops that gdb would pass over, because it sets a breakpoint at only the
/// first address of a line in each scope, though they are copies of that line.
std::vector<unsigned> findCopiedStops(const Code &Function,
                                      const llvm::BitVector &Stock,
                                      llvm::ArrayRef<AddedStop> Added,
                                      llvm::ArrayRef<SourcePosition> Sites);

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_LINETABLE_BREAKPOINTLOCATIONS_H
