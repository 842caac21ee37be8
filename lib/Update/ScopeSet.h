//===- ScopeSet.h - The scopes that some code lies in -----------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_UPDATE_SCOPESET_H
#define SALVOR_LIB_UPDATE_SCOPESET_H

#include "salvor/Update/VariableValues.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/BasicBlock.h"

namespace salvor {

/// The scopes that some code lies in, each in its inline instance.
class ScopeSet {
public:
  ScopeSet() = default;

  explicit ScopeSet(llvm::ArrayRef<llvm::BasicBlock *> Blocks) {
    for (const llvm::BasicBlock *Block : Blocks)
      for (const llvm::Instruction &I : *Block) {
        add(I.getDebugLoc());
        for (const llvm::DbgRecord &Record : I.getDbgRecordRange())
          add(Record.getDebugLoc());
      }
  }

  /// Whether \p Variable is in scope somewhere in the code.
  bool sees(VariableId Variable) const {
    return Scopes.contains({Variable.first->getScope(), Variable.second});
  }

private:
  void add(const llvm::DILocation *Location) {
    for (; Location; Location = Location->getInlinedAt())
      for (const llvm::DIScope *Scope = Location->getScope();;
           Scope = Scope->getScope()) {
        if (!Scopes.insert({Scope, Location->getInlinedAt()}).second)
          return;
        if (llvm::isa<llvm::DISubprogram>(Scope))
          break;
      }
  }

  llvm::SmallDenseSet<
      std::pair<const llvm::DIScope *, const llvm::DILocation *>, 32>
      Scopes;
};

} // namespace salvor

#endif // SALVOR_LIB_UPDATE_SCOPESET_H
