//===- Symbols.h - Finding globals after a link -----------------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_LTO_SYMBOLS_H
#define SALVOR_LIB_LTO_SYMBOLS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Module.h"

namespace salvor {

/// Finds the globals of a linked module by what they were called before. A
/// reference to the global itself would change the order in which it is linked.
class Symbols {
public:
  explicit Symbols(llvm::Module &M);

  /// The name of \p Global or, as a static one may be renamed, its debug
  /// information. Null if it has neither.
  static const llvm::Metadata *keyOf(const llvm::GlobalValue &Global);
  llvm::GlobalValue *find(const llvm::Metadata *Key) const;

private:
  llvm::Module &M;
  llvm::DenseMap<const llvm::Metadata *, llvm::GlobalValue *> Described;
};

} // namespace salvor

#endif // SALVOR_LIB_LTO_SYMBOLS_H
