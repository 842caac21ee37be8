//===- Records.h - Markers and notes across a link --------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_LTO_RECORDS_H
#define SALVOR_LIB_LTO_RECORDS_H

#include "LTO/Archive.h"

namespace salvor {

/// Transfers the markers of \p F. Writing takes them out, and reading
/// puts them back. Returns false, having read nothing, if \p F has been changed
/// in between.
bool transferRecords(Archive &A, llvm::Function &F);

} // namespace salvor

#endif // SALVOR_LIB_LTO_RECORDS_H
