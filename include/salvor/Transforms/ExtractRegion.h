//===- ExtractRegion.h - Blocks into a function of their own ----*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_TRANSFORMS_EXTRACTREGION_H
#define SALVOR_TRANSFORMS_EXTRACTREGION_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace llvm {
class BasicBlock;
class Function;
class Instruction;
class Value;
} // namespace llvm

namespace salvor {

/// Blocks of one function. Control enters them only through the first.
using CodeRegion = llvm::SmallVector<llvm::BasicBlock *, 4>;

/// What crosses the border of a region.
struct RegionBorder {
  /// The values from outside that it uses, other than in lifetime markers.
  llvm::SmallSetVector<llvm::Value *, 8> Inputs;
  /// Its values that are used outside.
  llvm::SmallVector<llvm::Instruction *, 4> Outputs;
  /// The blocks outside that it jumps to.
  llvm::SmallSetVector<llvm::BasicBlock *, 2> Exits;
};

/// Finds what crosses the border of \p Region.
RegionBorder borderOf(llvm::ArrayRef<llvm::BasicBlock *> Region);

/// Why \p Block cannot run in a frame of its own, or null if it can.
const char *whyNotExtractable(const llvm::BasicBlock &Block);

/// Why extractRegion() would refuse \p Region, or null if it would not.
const char *whyNotExtractable(llvm::ArrayRef<llvm::BasicBlock *> Region);

/// Moves \p Region to a new internal function, named after the old one and
/// \p Suffix, and calls that in its place. Values that the region uses become
/// arguments, values that it leaves behind come back through stack slots, and
/// the result says which exit it took.
///
/// The moved code keeps its inlined frames, blocks and variables. No analysis
/// of the old function is preserved. On an error nothing has changed.
llvm::Expected<llvm::Function *>
extractRegion(llvm::ArrayRef<llvm::BasicBlock *> Region,
              llvm::StringRef Suffix = "extracted");

/// The same for disjoint \p Regions of one function, which is analysed only
/// once. The names of the new functions end in their numbers, from 1.
llvm::Expected<llvm::SmallVector<llvm::Function *>>
extractRegions(llvm::ArrayRef<CodeRegion> Regions,
               llvm::StringRef Suffix = "extracted");

} // namespace salvor

#endif // SALVOR_TRANSFORMS_EXTRACTREGION_H
