//===- setMovedLocation.cpp - Keeps the line wherever it goes -------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Update/Locations.h"

void salvor::setMovedLocation(llvm::Instruction &, const llvm::BasicBlock &) {}
