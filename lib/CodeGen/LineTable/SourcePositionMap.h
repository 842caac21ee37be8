//===- SourcePositionMap.h --------------------------------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_CODEGEN_LINETABLE_SOURCEPOSITIONMAP_H
#define SALVOR_LIB_CODEGEN_LINETABLE_SOURCEPOSITIONMAP_H

#include "CodeGen/Analysis/MachineCode.h"
#include "Equivalence/SymbolResolver.h"

namespace salvor {

/// What a debugger that stops at an instruction takes the program to be at.
struct SourcePosition {
  /// Gives the scope and the frame. Null only if no instruction has a location.
  const llvm::DILocation *Location = nullptr;
  Frame *In = nullptr;
  /// The steps of that frame that it may be. With none, it may be any.
  llvm::SmallVector<unsigned, 1> Steps = {};
  /// The location of the instruction of the optimized IR that it is, if known.
  const llvm::DILocation *InOptimized = nullptr;

  bool operator==(const SourcePosition &) const = default;
};

/// The site of each instruction of \p Function.
std::vector<SourcePosition>
findSourcePositions(const Code &Function, const OptimizedFunction &Original,
                    SymbolResolver &Frames);

/// The first step of the run of one line that \p Step is in.
unsigned startOfLine(const FunctionModel &Model, unsigned Step);

/// Whether \p B continues the line of \p A, which may be null, in its frame.
bool isSameLine(const llvm::DILocation *A, const llvm::DILocation *B);

} // namespace salvor

#endif // SALVOR_LIB_CODEGEN_LINETABLE_SOURCEPOSITIONMAP_H
