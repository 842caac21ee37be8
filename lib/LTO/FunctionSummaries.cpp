//===- FunctionSummaries.cpp - What is known of a source function ---------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LTO/FunctionSummaries.h"

using namespace llvm;

namespace salvor {
namespace {

using JoinAnchors = DenseMap<std::pair<unsigned, unsigned>, Term>;

/// Gives each join of one slice the anchor that it had.
struct OldNames final : Joins {
  OldNames(TermContext &Terms, const JoinAnchors &All, unsigned Slice)
      : Terms(Terms), All(All), Slice(Slice) {}
  TermContext &terms() const override { return Terms; }
  Term name(unsigned Block) const override {
    return All.lookup({Slice, Block});
  }

  TermContext &Terms;
  const JoinAnchors &All;
  unsigned Slice;
};

} // namespace

static void transferFlow(Archive &A, Graph &Flow) {
  SmallVector<std::pair<unsigned, SmallVector<unsigned, 2>>, 8> Blocks;
  for (const Graph::Block &B : Flow.blocks())
    Blocks.emplace_back(B.End, B.Successors);
  A.each(Blocks, [&](auto &B) {
    A(B.first);
    A.each(B.second);
  });
  if (!A.isReading())
    return;
  for (auto [From, B] : enumerate(Blocks)) {
    Flow.addBlock(B.first);
    for (unsigned To : B.second)
      Flow.addEdge(From, To);
  }
  Flow.analyze();
}

static void transferSteps(Archive &A, FunctionModel &Model) {
  A.each(Model.Locations);
  for (BitVector *Steps : {&Model.Writes, &Model.Reads}) {
    SmallVector<unsigned, 16> Set(Steps->set_bits());
    A.each(Set);
    Steps->resize(Model.Locations.size());
    for (unsigned Step : Set)
      Steps->set(Step);
  }
  A(Model.FirstStatement, Model.ReturnStep, Model.Returned);
  A.each(Model.Calls, [&](SourceCall &Call) {
    A(Call.Step, Call.Callee, Call.IsDefinedHere, Call.Symbol);
    A.each(Call.Arguments);
  });
  A.each(Model.Branches, [&](SourceBranch &Branch) {
    A(Branch.Condition);
    A.each(Branch.Cases);
  });
}

static void transferSlices(Archive &A, FunctionModel &Model) {
  JoinAnchors Names;
  for (auto [Index, Anchor] : enumerate(Model.Anchors))
    if (A.isReading() && Anchor.What == SourceSymbol::Join)
      Names[{Anchor.Index, Anchor.At.Block}] = Model.anchor(Index);
  A.each(Model.Slices, [&](SourceSlice &Slice) {
    SmallVector<Assignment, 2> Assignments(Slice.Values.assignments());
    A(Slice.Offset, Slice.Width);
    A.each(Slice.Incoming);
    A.each(Assignments, [&](Assignment &Each) { A(Each.At, Each.Value); });
    if (A.isReading())
      Slice.Values = SSAVariable(
          Model.Flow, std::move(Assignments),
          OldNames(Model.Terms, Names, &Slice - Model.Slices.data()));
  });
  A.each(Model.Definitions);
  A.each(Model.Variables, [&](SourceVariable &V) {
    A(V.Node, V.FirstSlice, V.EndSlice, V.Base);
  });
}

/// \p Terms in an order that does not depend on their addresses.
static SmallVector<Term, 8> inOrder(const auto &Terms) {
  auto Result = to_vector<8>(Terms);
  std::ranges::sort(Result, {}, &TermNode::id);
  return Result;
}

static void transferLoops(Archive &A, FunctionModel &Model) {
  A.each(Model.Loops, [&](SourceLoop &L) { A(L.Header, L.Start); });
  SmallVector<Term, 8> Values = inOrder(Model.Exits.keys());
  A.each(Values, [&](Term &T) {
    SourceExit Exit = Model.Exits.lookup(T);
    A(T, Exit.Loop, Exit.Marker);
    if (T)
      Model.Exits[T] = Exit;
  });
  Values = inOrder(Model.NeverWrap);
  A.each(Values);
  Model.NeverWrap.insert_range(Values);
}

static void transferModel(Archive &A, ModuleModel::Entry &Function) {
  FunctionModel &Model = Function.Model;
  transferFlow(A, Model.Flow);
  A.each(Model.Anchors, [&](SourceSymbol &Anchor) {
    A(Anchor.What, Anchor.At, Anchor.Index, Anchor.Address, Anchor.Width,
      Anchor.IsPointer, Anchor.Marker);
  });
  A.each(Model.Globals, [&](WeakTrackingVH &Handle) {
    Value *Global = Handle;
    A.constant(Global);
    Handle = Global;
  });
  transferSteps(A, Model);
  transferSlices(A, Model);
  transferLoops(A, Model);
  A.each(Function.ConstantParameters);
}

/// The variables of format 1 that are outside its model.
static void readHiddenVariables(Archive &A, TrackedModule &Sources) {
  SmallVector<const DILocalVariable *, 8> FixedPointers;
  SmallVector<const DILocalVariable *, 8> Unmodelled;
  A.each(FixedPointers);
  A.each(Unmodelled);
  Sources.HiddenVariables.insert_range(Unmodelled);
}

/// What format 2 appends to a model.
static void transferMemoryModel(Archive &A, FunctionModel &Model) {
  for (SourceSymbol &Symbol : Model.Anchors)
    A(Symbol.MarkerOffset, Symbol.Definition);
  for (SourceCall &Call : Model.Calls)
    A(Call.MayAccessMemory, Call.MayThrow, Call.ReturnsTwice);
  A.each(Model.Objects, [&](StackObject &Object) {
    A(Object.Address, Object.Size, Object.IsByValue);
  });
  A.each(Model.Accesses, [&](MemoryAccess &Access) {
    A(Access.What, Access.Step, Access.Address, Access.Operand, Access.Size,
      Access.IsVolatile);
  });
  A.each(Model.MemoryVariables,
         [&](MemoryVariable &V) { A(V.Node, V.Address); });
  A.each(Model.ReturnBlocks);
  A.each(Model.ResumeBlocks);
}

void transferSummary(Archive &A, unsigned Format,
                     const DISubprogram *&Subprogram, ModuleState &Known) {
  ModuleModel::Entry *Function = Known.Sources.getModel(Subprogram);
  bool HasModel = Function;
  bool IsKept = Known.Kept.keeps(Subprogram);
  bool IsExcluded = Known.Kept.excludes(Subprogram);
  A(Subprogram, HasModel, IsKept, IsExcluded);
  if (IsKept || IsExcluded)
    Known.Kept.set(Subprogram, IsKept);
  if (Format == 1)
    readHiddenVariables(A, Known.Sources);
  if (!HasModel)
    return;
  std::unique_ptr<ModuleModel::Entry> New;
  if (A.isReading()) {
    New = std::make_unique<ModuleModel::Entry>(*Subprogram,
                                               Known.Sources.terms());
    Function = New.get();
  }
  transferModel(A, *Function);
  if (Format == 1)
    Function->Model.HasMemoryModel = false;
  else
    A(Function->Model.HasMemoryModel);
  if (Function->Model.HasMemoryModel)
    transferMemoryModel(A, Function->Model);
  if (New)
    Known.Sources.add(std::move(New));
}

} // namespace salvor
