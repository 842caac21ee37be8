//===- ModuleModel.cpp - The models of a module ---------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SourceModel/ModuleModel.h"
#include "Support/Linkage.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace salvor {

bool hasVariables(const Function &F) {
  const DISubprogram *Subprogram = F.getSubprogram();
  return Subprogram && !F.isDeclaration() &&
         Subprogram->getUnit()->getEmissionKind() == DICompileUnit::FullDebug;
}

void ModuleModel::findPreemptible(const Module &M) {
  // After a ThinLTO import, a model may have no function in the module.
  bool MayBeShared = M.getPICLevel() != PICLevel::NotPIC &&
                     M.getPIELevel() == PIELevel::Default;
  for (Entry &E : all())
    E.IsPreemptible = MayBeShared && !E.Model.Subprogram->isLocalToUnit();
  for (const Function &F : M)
    if (Entry *E = F.isDeclaration() ? nullptr : getModel(F.getSubprogram()))
      E->IsPreemptible = mayBePreempted(F);
}

} // namespace salvor
