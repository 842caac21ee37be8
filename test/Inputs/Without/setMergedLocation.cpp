//===- setMergedLocation.cpp - Keeps the first location -------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Update/Locations.h"
#include "llvm/IR/Instruction.h"

using namespace llvm;

void salvor::setMergedLocation(Instruction &Merged,
                               ArrayRef<const Instruction *> Originals) {
  Merged.setDebugLoc(Originals.front()->getDebugLoc());
}
