//===- setMergedLocation-none.cpp - Gives no location ---------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Update/Locations.h"

using namespace llvm;

void salvor::setMergedLocation(Instruction &, ArrayRef<const Instruction *>) {}
