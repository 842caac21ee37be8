//===- Serialization.cpp - Knowledge in bitcode ---------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LTO/Serialization.h"
#include "LTO/FunctionSummaries.h"
#include "LTO/Records.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;

namespace salvor {

/// Changes with anything that the functions named `transfer` store.
constexpr unsigned Version = 2;
constexpr StringLiteral FunctionKind = "salvor";
constexpr StringLiteral StaticsName = "salvor.statics";

/// A callee that has left no trace is worth a sheet, to compute its effects, if
/// it has at most this many steps and is at most this many calls away.
constexpr unsigned MaxCalleeSteps = 128;
constexpr unsigned MaxCalleeDepth = 8;

using Subprograms = SmallSetVector<const DISubprogram *, 16>;

/// Returns the format of \p A, or 0 if a later Salvor has written it.
static unsigned transferVersion(Archive &A) {
  unsigned Written = Version;
  A(Written);
  return Written <= Version ? Written : 0;
}

static void transferStatics(Archive &A, StaticVariables &Statics) {
  SmallVector<const DIGlobalVariable *, 8> Variables;
  if (!A.isReading())
    append_range(Variables, Statics.Changed.keys());
  A.each(Variables, [&](const DIGlobalVariable *&Variable) {
    A(Variable);
    StaticVariables::Remains &Left = Statics.Changed[Variable];
    A(Left.IsStale);
    A.each(Left.Unchanging,
           [&](StaticVariables::Word &W) { A(W.Bits, W.Value); });
  });
}

static void addCallees(Subprograms &All, const TrackedModule &Sources) {
  size_t Next = 0;
  for (unsigned Depth = 0; Depth < MaxCalleeDepth; ++Depth)
    for (size_t End = All.size(); Next < End; ++Next)
      if (const ModuleModel::Entry *Caller = Sources.getModel(All[Next]))
        for (const SourceCall &Call : Caller->Model.Calls)
          if (const ModuleModel::Entry *Callee = Sources.getModel(Call.Callee);
              Callee &&
              (Callee->Model.Returned || Callee->Model.Writes.any()) &&
              Callee->Model.Locations.size() <= MaxCalleeSteps)
            All.insert(Call.Callee);
}

static Subprograms sourcesNeededBy(const Function &F,
                                   const TrackedModule &Sources) {
  Subprograms All;
  All.insert(F.getSubprogram());
  SmallPtrSet<const DILocation *, 32> Seen;
  auto Add = [&](const DILocation *At) {
    for (; At && Seen.insert(At).second; At = At->getInlinedAt())
      All.insert(At->getScope()->getSubprogram());
  };
  for (const Instruction &I : instructions(F)) {
    Add(I.getDebugLoc());
    for (const DbgRecord &R : I.getDbgRecordRange())
      Add(R.getDebugLoc());
  }
  addCallees(All, Sources);
  return All;
}

void serialize(Module &M, ModuleState &Known) {
  TimeTraceScope Trace("SalvorPack");
  DenseMap<const DISubprogram *, const MDTuple *> Sheets;
  auto SheetOf = [&](const DISubprogram *Subprogram) {
    const MDTuple *&Sheet = Sheets[Subprogram];
    if (!Sheet) {
      Archive A(M.getContext());
      transferSummary(A, Version, Subprogram, Known);
      Sheet = A.finish();
    }
    return Sheet;
  };
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    const DISubprogram *Own = F.getSubprogram();
    SmallVector<const MDTuple *, 16> Needed;
    if (Own && hasVariables(F))
      for (const DISubprogram *Source : sourcesNeededBy(F, Known.Sources))
        Needed.push_back(SheetOf(Source));
    Archive A(M.getContext());
    transferVersion(A);
    transferRecords(A, F);
    A.each(Needed);
    // Another copy of the plugin may have been here.
    if (!Needed.empty() && !F.hasMetadata(FunctionKind))
      F.setMetadata(FunctionKind, A.finish());
  }
  if (Known.Statics.Changed.empty())
    return;
  Archive A(M.getContext());
  transferVersion(A);
  transferStatics(A, Known.Statics);
  M.getOrInsertNamedMetadata(StaticsName)->addOperand(A.finish());
}

bool isSerialized(const Module &M) {
  return any_of(M,
                [](const Function &F) { return F.hasMetadata(FunctionKind); });
}

/// Gives \p Call the definition that the link has chosen, if \p M has it.
static void resolve(SourceCall &Call, const Symbols &Globals,
                    const TrackedModule &Sources) {
  if (!Call.Symbol || (Call.IsDefinedHere && Sources.getModel(Call.Callee)))
    return;
  const GlobalValue *Found = Globals.find(Call.Symbol);
  const auto *Callee = dyn_cast_if_present<Function>(
      Found && !Found->isInterposable() ? Found->getAliaseeObject() : nullptr);
  if (Callee && !Callee->isDeclaration() && Callee->getSubprogram()) {
    Call.Callee = Callee->getSubprogram();
    Call.IsDefinedHere = true;
  }
}

void deserialize(Module &M, ModuleState &Known) {
  TimeTraceScope Trace("SalvorUnpack");
  Symbols Globals(M);
  TermContext &Terms = Known.Sources.terms();
  MapVector<const MDTuple *, unsigned> Formats;
  unsigned NumUnread = 0;
  for (Function &F : M) {
    const MDNode *Packed = F.getMetadata(FunctionKind);
    F.setMetadata(FunctionKind, nullptr);
    if (!Packed || F.isDeclaration() || !F.getSubprogram())
      continue;
    Archive A(*Packed, Terms, Globals);
    SmallVector<const MDTuple *, 16> Needed;
    unsigned Format = transferVersion(A);
    if (Format && transferRecords(A, F))
      A.each(Needed);
    NumUnread += Needed.empty();
    for (const MDTuple *Summary : Needed)
      Formats[Summary] = Format;
  }
  if (NumUnread)
    errs() << "salvor: note: " << M.getModuleIdentifier() << ": " << NumUnread
           << " functions come from a later Salvor or were optimized without "
              "it; their values are LLVM's\n";

  for (auto [Summary, Format] : Formats) {
    Archive A(*Summary, Terms, Globals);
    const DISubprogram *Subprogram = nullptr;
    transferSummary(A, Format, Subprogram, Known);
  }
  for (ModuleModel::Entry &Function : Known.Sources.all())
    for (SourceCall &Call : Function.Model.Calls)
      resolve(Call, Globals, Known.Sources);
  Known.Sources.findPreemptible(M);

  if (NamedMDNode *Files = M.getNamedMetadata(StaticsName)) {
    for (const MDNode *Packed : Files->operands())
      if (Archive A(*Packed, Terms, Globals); transferVersion(A))
        transferStatics(A, Known.Statics);
    Files->eraseFromParent();
  }
  Known.Statics.afterImport(M);
}

} // namespace salvor
