//===- Instances.h - Concrete instances of subprograms ----------*- C++ -*-===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SALVOR_LIB_DWARFEMITTER_INSTANCES_H
#define SALVOR_LIB_DWARFEMITTER_INSTANCES_H

#include "DwarfEmitter/Description.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineInstr.h"
#include "llvm/IR/DebugInfoMetadata.h"

namespace salvor {

/// A subprogram and the call that it is inlined at, which is null for the
/// out-of-line instance.
using SubprogramInstance =
    std::pair<const llvm::DISubprogram *, const llvm::DILocation *>;

/// Returns the instances that have instructions in \p Function.
inline llvm::SetVector<SubprogramInstance>
collectInstances(const FunctionDescription &Function) {
  llvm::SetVector<SubprogramInstance> Instances;
  for (const llvm::MachineInstr *MI : Function.Instructions) {
    if (MI->isMetaInstruction())
      continue;
    const llvm::DILocation *Location = MI->getDebugLoc();
    while (Location && Instances.insert({Location->getScope()->getSubprogram(),
                                         Location->getInlinedAt()}))
      Location = Location->getInlinedAt();
  }
  return Instances;
}

} // namespace salvor

#endif // SALVOR_LIB_DWARFEMITTER_INSTANCES_H
