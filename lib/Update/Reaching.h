//===- Reaching.h - The definition that reaches a position ------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_UPDATE_REACHING_H
#define SALVOR_LIB_UPDATE_REACHING_H

#include "salvor/Update/Cloning.h"

namespace salvor {

/// The last of \p Known that lies in \p Block, and before \p Position if that
/// is given. Null if there is none.
llvm::Value *lastDefinition(llvm::ArrayRef<Definition> Known,
                            const llvm::BasicBlock &Block,
                            const llvm::Instruction *Position = nullptr);

} // namespace salvor

#endif // SALVOR_LIB_UPDATE_REACHING_H
