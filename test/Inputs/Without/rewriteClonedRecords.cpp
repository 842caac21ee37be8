//===- rewriteClonedRecords.cpp - Leaves records on the originals ---------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Update/Cloning.h"

void salvor::rewriteClonedRecords(const Definitions &) {}
