//===- Locations.h - Locations of merged, moved and new code ----*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A line claims that the program is at that line. These functions keep a line
// only where that stays true. Those that take an instruction need it to be in
// its block already, and never leave a call without a location in a function
// that has debug info, since the inliner cannot do without one.
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_UPDATE_LOCATIONS_H
#define SALVOR_UPDATE_LOCATIONS_H

#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class BasicBlock;
class DILocation;
class Instruction;
} // namespace llvm

namespace salvor {

/// The most precise location that is true of all of \p Locations, whatever
/// their order. It lies in their nearest common scope and inline instance, and
/// has the line, column and discriminator that they share there, or else 0.
///
/// Null if any of them is, or if they belong to different functions.
const llvm::DILocation *
mergeLocations(llvm::ArrayRef<const llvm::DILocation *> Locations);

/// Gives \p Merged the location for doing the work of all of \p Originals,
/// which may include it. Call this while the others are still in their blocks:
/// an original without a location is ignored only if nothing changes blocks.
void setMergedLocation(llvm::Instruction &Merged,
                       llvm::ArrayRef<const llvm::Instruction *> Originals);

/// Updates the location of \p I, which was hoisted or sunk out of \p From. It
/// keeps its line if the two blocks always run together.
void setMovedLocation(llvm::Instruction &I, const llvm::BasicBlock &From);

/// Gives a location to \p I, which stands for nothing in the source, such as a
/// call of a coverage hook. That is the line of a neighbour in its block or, if
/// none has one, line 0 in the scope that the adjacent blocks share.
void setNewLocation(llvm::Instruction &I);

} // namespace salvor

#endif // SALVOR_UPDATE_LOCATIONS_H
