//===- TrackedModule.cpp - Models with tracking records -------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Equivalence/TrackedModule.h"
#include "Equivalence/TrackingRecords.h"
#include "salvor/Dwarf/Expression.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;

namespace salvor {

void TrackedModule::readSources(Module &M, bool IsPreLink, Preparer Prepare) {
  TimeTraceScope Trace("SalvorReadSources");
  for (Function &F : M) {
    if (!hasVariables(F) || !canRead(F))
      continue;
    auto New = std::make_unique<Entry>(*F.getSubprogram(), Terms);
    SourceSites Sites = buildFunctionModel(F, New->Model, IsPreLink);
    Prepare(*New, Sites);
    markAnchors(New->Model, Sites);
    add(std::move(New));
  }
  findConstantParameters(M);
  findPreemptible(M);
}

void TrackedModule::add(std::unique_ptr<Entry> Function) {
  const FunctionModel &Model = Function->Model;
  indexMarkers(Model);
  for (const SourceVariable &V : Model.Variables)
    Ignored.insert(V.Node);
  for (const SourceSymbol &A : Model.Anchors)
    Ignored.erase(A.Marker);
  for (const MemoryVariable &V : Model.MemoryVariables)
    MemoryVariables.insert(V.Node);
  Sources[Model.Subprogram] = std::move(Function);
}

void TrackedModule::markJoins(Module &M) {
  for (Function &F : M) {
    if (Entry *E = F.isDeclaration() ? nullptr : getModel(F.getSubprogram())) {
      salvor::markJoins(F, E->Model);
      indexMarkers(E->Model);
    }
  }
}

static Term constantStartOf(const FunctionModel &Model, const SourceSymbol &A) {
  ArrayRef<unsigned> From = Model.Flow.block(A.At.Block).Predecessors;
  if (A.What != SourceSymbol::Join || !Model.Flow.isHeader(A.At.Block) ||
      !Model.Flow.isBackEdge(From[1], A.At.Block))
    return nullptr;
  Term Start = Model.valueOnEdge(A, From[0]);
  return Start && Start->is(Op::Constant) ? Start : nullptr;
}

void TrackedModule::indexMarkers(const FunctionModel &Model) {
  for (const SourceSymbol &A : Model.Anchors) {
    if (!A.Marker)
      continue;
    // Several slices share the record of a phi that covers them.
    unsigned Width = A.MarkerOffset + A.Width;
    auto [It, IsNew] =
        Markers.try_emplace(A.Marker, Marked{&Model, A.At.Block, Width, false,
                                             constantStartOf(Model, A)});
    if (Width > It->second.Width || A.MarkerOffset)
      It->second = {&Model, A.At.Block, std::max(Width, It->second.Width),
                    false};
  }
  for (const StackObject &Object : Model.Objects)
    if (const auto *Marker = Model.getSymbol(Object.Address).Marker)
      Markers[Marker].IsObject = true;
  for (auto [Value, Exit] : Model.Exits)
    Markers[Exit.Marker] = {&Model, 0, Value->width(), true};
}

void TrackedModule::readMarkers(Module &M, FunctionAnalysisManager &Analyses) {
  TimeTraceScope Trace("SalvorReadMarkers");
  for (Function &F : M) {
    if (!hasVariables(F))
      continue;
    Results[&F] = {&F, std::make_unique<OptimizedFunction>(F, *this, Analyses)};
    if (Entry *E = getModel(F.getSubprogram()))
      findDroppedParameters(*E, *Results[&F].second);
  }
}

std::unique_ptr<OptimizedFunction>
TrackedModule::takeOptimized(const Function &F) {
  auto It = Results.find(&F);
  return It != Results.end() && It->second.first ? std::move(It->second.second)
                                                 : nullptr;
}

/// Each call describes a dropped parameter as if it were passed in a
/// pseudo-register.
void TrackedModule::findDroppedParameters(Entry &Function,
                                          const OptimizedFunction &Code) {
  for (const SourceSymbol &A : Function.Model.Anchors) {
    if (A.What != SourceSymbol::Argument || A.Index >= NumPretendedRegisters ||
        A.Width > 64 || Function.constantParameter(A.Index))
      continue;
    const SSAVariable *Marks = Code.cellOf({A.Marker, nullptr});
    // A loop around the marker was recursion, whose calls are not described.
    if (Marks && all_of(Marks->assignments(), [&](const Assignment &Mark) {
          return !Mark.Value && Code.flow().block(Mark.At.Block).Loop == None;
        }))
      Function.DroppedParameters.push_back(A.Index);
  }
}

} // namespace salvor
