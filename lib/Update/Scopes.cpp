//===- Scopes.cpp - Scopes of code that changes functions -----------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "salvor/Update/Scopes.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace salvor {

/// How many of the old subprogram's declarations are looked at.
constexpr unsigned MaxRetained = 1024;

/// A node that is distinct if \p Old is. Uniquing would fuse two blocks or two
/// inlined calls that one macro put at the same line and column.
template <typename NodeT, typename... ArgTs>
static NodeT *makeLike(const NodeT &Old, ArgTs... Args) {
  return Old.isDistinct() ? NodeT::getDistinct(Old.getContext(), Args...)
                          : NodeT::get(Old.getContext(), Args...);
}

template <typename NodeT, typename MakerT>
NodeT *ScopeMap::once(NodeT &Old, MakerT Make) {
  // A cycle of nodes meets the old node, which ends the recursion.
  auto [It, IsFirst] = Counterparts.try_emplace(&Old, &Old);
  if (!IsFirst)
    return cast<NodeT>(It->second);
  NodeT *Counterpart = Make();
  Counterparts[&Old] = Counterpart;
  return Counterpart;
}

bool ScopeMap::hasMoved(const DILocalScope &Old) const {
  return isa<DISubprogram>(Old) || Counterparts.contains(&Old);
}

DILocalScope *ScopeMap::scope(DILocalScope &Old) {
  if (isa<DISubprogram>(Old))
    return &New;
  return once(Old, [&]() -> DILocalScope * {
    DILocalScope *Parent = scope(*cast<DILexicalBlockBase>(Old).getScope());
    if (auto *Block = dyn_cast<DILexicalBlock>(&Old))
      return makeLike(*Block, Parent, Old.getFile(), Block->getLine(),
                      Block->getColumn());
    auto &File = cast<DILexicalBlockFile>(Old);
    return makeLike(File, Parent, Old.getFile(), File.getDiscriminator());
  });
}

DILocation *ScopeMap::location(DILocation &Old) {
  return once(Old, [&] {
    DILocation *Call = Old.getInlinedAt();
    DILocalScope *Scope = Call ? Old.getScope() : scope(*Old.getScope());
    return makeLike(Old, Old.getLine(), Old.getColumn(), Scope,
                    Call ? location(*Call) : nullptr, Old.isImplicitCode(),
                    Old.getAtomGroup(), Old.getAtomRank());
  });
}

DILocalVariable *ScopeMap::variable(DILocalVariable &Old) {
  // The members of a parameter pack differ in nothing but their numbers.
  return once(Old, [&] {
    return DILocalVariable::getDistinct(
        Old.getContext(), scope(*Old.getScope()), Old.getRawName(),
        Old.getRawFile(), Old.getLine(), Old.getRawType(), /*Arg=*/0,
        Old.getFlags(), Old.getAlignInBits(), Old.getRawAnnotations());
  });
}

DILabel *ScopeMap::label(DILabel &Old) {
  return once(Old, [&] {
    return makeLike(Old, scope(*Old.getScope()), Old.getName(), Old.getFile(),
                    Old.getLine(), Old.getColumn(), Old.isArtificial(),
                    Old.getCoroSuspendIdx());
  });
}

Metadata *ScopeMap::loopProperty(Metadata *Old) {
  if (auto *Location = dyn_cast_or_null<DILocation>(Old))
    return location(*Location);
  auto *Tuple = dyn_cast_or_null<MDTuple>(Old);
  if (!Tuple)
    return Old;
  return once(*Tuple, [&] {
    SmallVector<Metadata *, 4> Operands;
    for (Metadata *Operand : Tuple->operands())
      Operands.push_back(loopProperty(Operand));
    if (equal(Operands, Tuple->operands()))
      return Tuple;
    MDTuple *Moved = makeLike(*Tuple, ArrayRef(Operands));
    if (Operands.front() == Tuple)
      Moved->replaceOperandWith(0, Moved);
    return Moved;
  });
}

void ScopeMap::move(Instruction &I) {
  auto Assignment = [&](MDNode *Old) {
    return once(*cast<DIAssignID>(Old),
                [&] { return DIAssignID::getDistinct(I.getContext()); });
  };
  if (DILocation *Location = I.getDebugLoc())
    I.setDebugLoc(location(*Location));
  if (MDNode *Loop = I.getMetadata(LLVMContext::MD_loop))
    I.setMetadata(LLVMContext::MD_loop, cast<MDNode>(loopProperty(Loop)));
  if (MDNode *Id = I.getMetadata(LLVMContext::MD_DIAssignID))
    I.setMetadata(LLVMContext::MD_DIAssignID, Assignment(Id));

  for (DbgRecord &Record : I.getDbgRecordRange()) {
    auto *Variable = dyn_cast<DbgVariableRecord>(&Record);
    if (Variable && Variable->isDbgAssign())
      Variable->setAssignId(Assignment(Variable->getAssignID()));
    Record.setDebugLoc(location(*Record.getDebugLoc()));
    // What an inlined function declares stays in that function.
    if (Record.getDebugLoc().getInlinedAt())
      continue;
    if (Variable)
      Variable->setVariable(variable(*Variable->getVariable()));
    else if (auto *Label = dyn_cast<DbgLabelRecord>(&Record))
      Label->setLabel(label(*Label->getLabel()));
  }
}

static DISubprogram *createSubprogram(Function &F, const DISubprogram &Old) {
  LLVMContext &Context = F.getContext();
  // A debugger looks names up in the namespace. A class gains no member.
  DIScope *Scope = Old.getScope();
  while (Scope && !isa<DINamespace>(Scope))
    Scope = Scope->getScope();
  auto *Type = DISubroutineType::get(Context, DINode::FlagZero, /*CC=*/0,
                                     MDTuple::get(Context, {}));
  DISubprogram::DISPFlags Flags = DISubprogram::toSPFlags(
      F.hasLocalLinkage(), /*IsDefinition=*/true, Old.isOptimized());
  return DISubprogram::getDistinct(
      Context, Scope, F.getName(), F.getName(), Old.getFile(), Old.getLine(),
      Type, /*ScopeLine=*/0, /*ContainingType=*/nullptr, /*VirtualIndex=*/0,
      /*ThisAdjustment=*/0, Old.getFlags() & DINode::FlagAllCallsDescribed,
      Flags, Old.getUnit(), /*TemplateParams=*/nullptr, /*Declaration=*/nullptr,
      /*RetainedNodes=*/nullptr, /*ThrownTypes=*/nullptr,
      /*Annotations=*/nullptr, /*TargetFuncName=*/"",
      Old.getKeyInstructionsEnabled());
}

void moveScopes(Function &F, const DISubprogram &Old) {
  DISubprogram *New = createSubprogram(F, Old);
  F.setSubprogram(New);
  ScopeMap Map(*New);
  for (Instruction &I : instructions(F))
    Map.move(I);

  // A variable without a value must still hide an outer one of the same name.
  SmallVector<Metadata *, 16> Retained;
  DINodeArray Declared = Old.getRetainedNodes();
  for (unsigned Number : seq(std::min(Declared.size(), MaxRetained)))
    if (auto *Variable = dyn_cast<DILocalVariable>(Declared[Number]);
        Variable && Map.hasMoved(*Variable->getScope()))
      Retained.push_back(Map.variable(*Variable));
  New->replaceRetainedNodes(MDTuple::get(F.getContext(), Retained));
}

} // namespace salvor
