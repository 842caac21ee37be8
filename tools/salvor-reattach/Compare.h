//===- Compare.h - Tell if two programs load the same bytes -----*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_TOOLS_SALVOR_REATTACH_COMPARE_H
#define SALVOR_TOOLS_SALVOR_REATTACH_COMPARE_H

#include "llvm/Support/Error.h"

namespace llvm::object {
class ELFObjectFileBase;
} // namespace llvm::object

namespace salvor {

/// Returns an error that names the first difference in what the two files load,
/// apart from the build id. \p Shipped needs neither symbols nor section
/// headers.
llvm::Error checkSameImage(const llvm::object::ELFObjectFileBase &Shipped,
                           const llvm::object::ELFObjectFileBase &Rebuilt);

} // namespace salvor

#endif // SALVOR_TOOLS_SALVOR_REATTACH_COMPARE_H
