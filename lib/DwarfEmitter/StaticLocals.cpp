//===- StaticLocals.cpp - Static locals of inlined functions --------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM puts a static local in the out-of-line instance of its function, if
// there is one, where no debugger finds it from an inlined instance. Otherwise
// it is in the abstract instance, where only gdb finds it. So each inlined
// instance gets an entry that inherits the name, type and location:
//
//   DW_TAG_inlined_subroutine
//     DW_TAG_variable
//       DW_AT_abstract_origin (LLVM's entry of the static local)
//
//===----------------------------------------------------------------------===//

#include "DwarfEmitter/StaticLocals.h"
#include "DwarfEmitter/Instances.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace salvor {

using VariableList = SmallVector<const DIGlobalVariable *, 2>;

/// Removes those of the \p Statics of \p Subprogram whose name is declared
/// twice in its outermost scope. clang records no lexical block for a static
/// local, so a debugger could resolve such a name to the wrong variable.
static void removeAmbiguousNames(const DISubprogram &Subprogram,
                                 VariableList &Statics) {
  StringMap<unsigned> DeclarationCounts;
  for (const DIGlobalVariable *Static : Statics)
    ++DeclarationCounts[Static->getName()];
  for (const DINode *Node : Subprogram.getRetainedNodes())
    if (const auto *Local = dyn_cast<DILocalVariable>(Node);
        Local && Local->getScope() == &Subprogram)
      ++DeclarationCounts[Local->getName()];
  erase_if(Statics, [&](const DIGlobalVariable *Static) {
    return DeclarationCounts[Static->getName()] > 1;
  });
}

StaticLocals::StaticLocals(AsmPrinter &Printer, BumpPtrAllocator &Allocator)
    : Allocator(Allocator) {
  for (const DICompileUnit *Node :
       Printer.MMI->getModule()->debug_compile_units()) {
    DenseMap<const DISubprogram *, VariableList> StaticsBySubprogram;
    // A global that the optimizer has split is listed once for each fragment.
    SmallPtrSet<const DIGlobalVariable *, 16> Visited;
    for (const DIGlobalVariableExpression *Global :
         Node->getGlobalVariables()) {
      const DIGlobalVariable *Variable = Global->getVariable();
      if (const auto *Scope =
              dyn_cast_if_present<DISubprogram>(Variable->getScope());
          Scope && !Variable->getName().empty() &&
          Visited.insert(Variable).second)
        StaticsBySubprogram[Scope].push_back(Variable);
    }
    for (auto &[Subprogram, Statics] : StaticsBySubprogram) {
      removeAmbiguousNames(*Subprogram, Statics);
      for (const DIGlobalVariable *Static : Statics)
        if (DIE *Entry = Unit(Printer, *Node).find(*Static))
          EntriesBySubprogram[Subprogram].push_back(Entry);
    }
  }
}

void StaticLocals::addToScope(Unit &Out, DIE &Scope,
                              const EntriesByOrigin &Statics) {
  for (DIE &Child : Scope.children())
    addToScope(Out, Child, Statics);
  if (Scope.getTag() != DW_TAG_inlined_subroutine)
    return;
  const DIE &Origin =
      Scope.findAttribute(DW_AT_abstract_origin).getDIEEntry().getEntry();
  if (const EntryList *Entries = Statics.lookup(&Origin))
    for (DIE *Entry : *Entries)
      Out.addReference(Scope.addChild(DIE::get(Allocator, DW_TAG_variable)),
                       DW_AT_abstract_origin, *Entry);
}

void StaticLocals::addToInlinedInstances(Unit &Out, DIE &Subprogram,
                                         const FunctionDescription &Function) {
  if (EntriesBySubprogram.empty())
    return;
  EntriesByOrigin Statics;
  for (auto [Callee, InlinedAt] : collectInstances(Function))
    if (auto It = EntriesBySubprogram.find(Callee);
        InlinedAt && It != EntriesBySubprogram.end())
      Statics[&Out.getAbstractEntry(*Callee)] = &It->second;
  if (!Statics.empty())
    addToScope(Out, Subprogram, Statics);
}

} // namespace salvor
