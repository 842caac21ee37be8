//===- PrintOptions.h - The option -salvor-print ----------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_ANALYSIS_PRINTOPTIONS_H
#define SALVOR_LIB_ANALYSIS_PRINTOPTIONS_H

#include "llvm/ADT/StringRef.h"

namespace salvor {

/// Whether `-salvor-print`, a list with commas, has \p Stage.
bool isPrintEnabled(llvm::StringRef Stage);

} // namespace salvor

#endif // SALVOR_LIB_ANALYSIS_PRINTOPTIONS_H
