//===- setNewLocation.cpp - Leaves what IRBuilder has set -----------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Update/Locations.h"

void salvor::setNewLocation(llvm::Instruction &) {}
