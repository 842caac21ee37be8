//===- Extraction.h - Variables of extracted code ---------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A pass that moves code to a new function says what became of it, and this
// updates both functions. Inside, each variable in scope is restated over the
// arguments. Outside, each variable that the code assigns is unknown during the
// call, and at each exit is restated over the values that came back.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_UPDATE_EXTRACTION_H
#define SALVOR_UPDATE_EXTRACTION_H

#include "salvor/Update/VariableValues.h"

namespace llvm {
class CallInst;
} // namespace llvm

namespace salvor {

/// What became of a region. Its instructions have moved to the callee and use
/// the arguments, but its debug info has not been touched.
struct ExtractedCode {
  /// Passes each value that the region uses as an argument of its own. Its
  /// block must be the one through which the region was entered.
  llvm::CallInst *Call = nullptr;
  /// Each value of the region that came back, with what holds it in the caller.
  llvm::SmallDenseMap<llvm::Value *, llvm::Value *, 4> Outputs;
  /// Each block that ends the region, with the caller's block that runs next.
  llvm::SmallVector<std::pair<llvm::BasicBlock *, llvm::BasicBlock *>, 2> Exits;
};

/// Notes what the variables that are in scope in \p Blocks are, throughout
/// their function. Call this before they move. If they form several regions,
/// extract those in post-order, so that none is described by values that have
/// left.
VariableValues prepareExtraction(llvm::ArrayRef<llvm::BasicBlock *> Blocks);

/// Rewrites the records on both sides of the call, and moves the scopes of
/// \p Code to a new subprogram. \p Before comes from prepareExtraction().
void updateExtracted(const ExtractedCode &Code, const VariableValues &Before);

} // namespace salvor

#endif // SALVOR_UPDATE_EXTRACTION_H
