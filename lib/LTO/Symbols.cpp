//===- Symbols.cpp - Finding globals after a link -------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LTO/Symbols.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;

namespace salvor {

static SmallVector<MDNode *, 1> descriptionsOf(const GlobalValue &Global) {
  SmallVector<MDNode *, 1> Nodes;
  if (const auto *Object = dyn_cast<GlobalObject>(&Global))
    Object->getMetadata(LLVMContext::MD_dbg, Nodes);
  return Nodes;
}

/// Whether \p Global had a name that other files could use, even if the link
/// has since found that none does.
static bool wasExternal(const GlobalValue &Global) {
  return !Global.hasLocalLinkage() || isa<GlobalAlias>(Global) ||
         any_of(descriptionsOf(Global), [](const MDNode *Node) {
           if (const auto *Link = dyn_cast<DIGlobalVariableExpression>(Node))
             return !Link->getVariable()->isLocalToUnit();
           return !cast<DISubprogram>(Node)->isLocalToUnit();
         });
}

Symbols::Symbols(Module &M) : M(M) {
  for (GlobalObject &Global : M.global_objects())
    for (const MDNode *Node : descriptionsOf(Global))
      Described[Node] = &Global;
}

const Metadata *Symbols::keyOf(const GlobalValue &Global) {
  if (!Global.hasLocalLinkage())
    return MDString::get(Global.getContext(), Global.getName());
  SmallVector<MDNode *, 1> Nodes = descriptionsOf(Global);
  return Nodes.empty() ? nullptr : Nodes[0];
}

GlobalValue *Symbols::find(const Metadata *Key) const {
  const auto *Name = dyn_cast_if_present<MDString>(Key);
  if (!Name)
    return Described.lookup(Key);
  GlobalValue *Found = M.getNamedValue(Name->getString());
  return Found && wasExternal(*Found) ? Found : nullptr;
}

} // namespace salvor
