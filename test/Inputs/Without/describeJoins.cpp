//===- describeJoins.cpp - Says nothing at joins --------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Update/Cloning.h"

using namespace llvm;

void salvor::describeJoins(Function &, const DenseSet<VariableId> &) {}
