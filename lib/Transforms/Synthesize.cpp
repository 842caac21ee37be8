//===- Synthesize.cpp - Debug info for IR that has none -------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each basic block opens a lexical block within the last scope of its immediate
// dominator, so a variable is in scope where its value is available. At every
// other depth, the second half of the block is an inlined call.
//
//===----------------------------------------------------------------------===//

#include "salvor/Transforms/Synthesize.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace salvor {
namespace {

/// Deeper blocks share their dominator's scope, which keeps the chains short.
constexpr unsigned MaxDepth = 8;

struct Context {
  DILocalScope *Scope = nullptr;
  DILocation *InlinedAt = nullptr;
};

class Synthesizer {
public:
  Synthesizer(Module &M, bool HasVariables, LineFinder FindLine);
  void describe(Function &F);
  void finish();

private:
  DISubprogram *subprogram(StringRef Name, unsigned Line, bool IsLocal);
  DILocation *location(unsigned Line, Context In, unsigned Column = 1);
  Context describe(BasicBlock &Block, Context In, unsigned Depth);
  void addVariable(Value &V, DILocation &At, BasicBlock::iterator Position);

  Module &M;
  bool HasVariables;
  LineFinder FindLine;
  DIBuilder Builder;
  DIFile *File;
  unsigned LastLine = 0;
  DenseMap<const Instruction *, unsigned> Lines;
  /// What the printer of IR calls the values that have no name.
  DenseMap<const Value *, unsigned> Numbers;
};

} // namespace

Synthesizer::Synthesizer(Module &M, bool HasVariables, LineFinder FindLine)
    : M(M), HasVariables(HasVariables), FindLine(FindLine), Builder(M),
      File(Builder.createFile(M.getName(), "")) {
  Builder.createCompileUnit(dwarf::DW_LANG_C11, File, "salvor-synthesize",
                            /*isOptimized=*/true, "", 0);
}

DISubprogram *Synthesizer::subprogram(StringRef Name, unsigned Line,
                                      bool IsLocal) {
  return Builder.createFunction(
      File, Name, "", File, Line,
      Builder.createSubroutineType(Builder.getOrCreateTypeArray({})), Line,
      DINode::FlagZero,
      DISubprogram::toSPFlags(IsLocal, /*IsDefinition=*/true,
                              /*IsOptimized=*/true));
}

DILocation *Synthesizer::location(unsigned Line, Context In, unsigned Column) {
  return DILocation::get(M.getContext(), Line, Column, In.Scope, In.InlinedAt);
}

void Synthesizer::addVariable(Value &V, DILocation &At,
                              BasicBlock::iterator Position) {
  Type *Ty = V.getType();
  if (!HasVariables || !Ty->isSingleValueType() || !Ty->isSized() ||
      Ty->isScalableTy() || V.isSwiftError())
    return;
  uint64_t Size = M.getDataLayout().getTypeAllocSizeInBits(Ty);
  bool IsFloat = Ty->isFloatingPointTy();
  DIType *Described = Builder.createBasicType(
      (IsFloat ? "f" : "u") + std::to_string(Size), Size,
      IsFloat ? dwarf::DW_ATE_float : dwarf::DW_ATE_unsigned);
  std::string Name =
      V.hasName() ? V.getName().str() : std::to_string(Numbers.lookup(&V));
  const auto *Parameter = dyn_cast<Argument>(&V);
  DILocalVariable *Variable =
      Parameter ? Builder.createParameterVariable(At.getScope(), Name,
                                                  Parameter->getArgNo() + 1,
                                                  File, At.getLine(), Described)
                : Builder.createAutoVariable(At.getScope(), Name, File,
                                             At.getLine(), Described);
  Builder.insertDbgValueIntrinsic(&V, Variable, Builder.createExpression(), &At,
                                  Position);
}

Context Synthesizer::describe(BasicBlock &Block, Context In, unsigned Depth) {
  if (Depth < MaxDepth)
    In.Scope =
        Builder.createLexicalBlock(In.Scope, File, Lines[&Block.front()], 1);
  size_t Middle = Depth < MaxDepth && Depth % 2 == 0 ? Block.size() / 2 : 0;
  // Nothing may stand between such a call and its return.
  const CallInst *Last = Block.getTerminatingMustTailCall();
  for (auto [Index, I] : enumerate(Block)) {
    unsigned Line = Lines[&I];
    if (Middle && Index == Middle)
      In = {subprogram("inlined." + std::to_string(Line), Line, true),
            location(Line, In, /*Column=*/2)};
    I.setDebugLoc(location(Line, In));
    if (I.isTerminator() || (Last && !I.comesBefore(Last)))
      continue;
    auto Position = isa<PHINode>(I) ? Block.getFirstInsertionPt()
                                    : std::next(I.getIterator());
    if (Position != Block.end())
      addVariable(I, *I.getDebugLoc(), Position);
  }
  return In;
}

void Synthesizer::describe(Function &F) {
  // Records that have no subprogram would clash with the new ones.
  stripDebugInfo(F);
  Lines.clear();
  Numbers.clear();
  auto Number = [&](const Value &V) {
    if (!V.hasName() && !V.getType()->isVoidTy())
      Numbers.try_emplace(&V, Numbers.size());
  };
  for_each(F.args(), Number);
  for (BasicBlock &Block : F) {
    Number(Block);
    for (Instruction &I : Block) {
      Number(I);
      unsigned Line = FindLine ? FindLine(I) : 0;
      Lines[&I] = LastLine = Line ? Line : LastLine + 1;
    }
  }

  unsigned First = Lines[&F.front().front()];
  Context Outer{subprogram(F.getName(), First, F.hasLocalLinkage())};
  F.setSubprogram(cast<DISubprogram>(Outer.Scope));
  for (Argument &Parameter : F.args())
    addVariable(Parameter, *location(First, Outer),
                F.front().front().getIterator());

  DominatorTree Dominators(F);
  DenseMap<const DomTreeNode *, Context> AtEnd{{nullptr, Outer}};
  for (DomTreeNode *Node : depth_first(&Dominators)) {
    Context In = AtEnd.lookup(Node->getIDom());
    AtEnd[Node] = describe(*Node->getBlock(), In, Node->getLevel());
  }
  for (BasicBlock &Block : F)
    if (!Dominators.isReachableFromEntry(&Block))
      describe(Block, Outer, MaxDepth);
}

void Synthesizer::finish() {
  Builder.finalize();
  M.setModuleFlag(Module::Warning, "Debug Info Version",
                  uint32_t(DEBUG_METADATA_VERSION));
  if (!M.getDwarfVersion())
    M.addModuleFlag(Module::Max, "Dwarf Version", 5);
}

bool synthesizeDebugInfo(Module &M, bool HasVariables, LineFinder FindLine) {
  if (any_of(M, [](Function &F) { return F.getSubprogram(); }))
    return false;
  Synthesizer S(M, HasVariables, FindLine);
  for (Function &F : M)
    if (!F.isDeclaration())
      S.describe(F);
  S.finish();
  return true;
}

PreservedAnalyses SynthesizePass::run(Module &M,
                                      ModuleAnalysisManager &) const {
  return synthesizeDebugInfo(M, HasVariables) ? PreservedAnalyses::none()
                                              : PreservedAnalyses::all();
}

} // namespace salvor
