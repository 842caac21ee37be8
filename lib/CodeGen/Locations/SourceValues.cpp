//===- SourceValues.cpp - Variables as the source defines them ------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// At each instruction, in each frame, the source model says what term every
// variable in scope is. No record has a say in that, so an assignment whose
// block was deleted counts like any other.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Locations/SourceValues.h"
#include "CodeGen/Analysis/MachineSymbols.h"
#include "CodeGen/LineTable/BreakpointLocations.h"
#include "CodeGen/Locations/MemoryTimelines.h"
#include "llvm/IR/GlobalVariable.h"

using namespace llvm;

namespace salvor {

/// The work allowed for a function, and for each of its instructions. After
/// that, variables have no value.
constexpr uint64_t BaseWork = 200000;
constexpr uint64_t WorkPerInstruction = 400;

namespace {

class MachineRuntime final : public Runtime {
public:
  MachineRuntime(MachineValueTable &Machine, MachineValueMap &Values)
      : Machine(Machine), Values(Values) {}

  TermContext &terms() override { return Machine.terms(); }
  Term valueOf(const Value &V) override {
    const auto *Header = dyn_cast<BasicBlock>(&V);
    return Header ? Values.countOf(*Header) : Values.valueOfNamed(V);
  }
  Term loadOnEntry(Term Address, unsigned Width) override;
  Term loadAtCall(Term Address, unsigned Width) override;

  unsigned Instruction = 0;

private:
  bool isSharedMemory(Term Address) const;

  MachineValueTable &Machine;
  MachineValueMap &Values;
};

class Finder {
public:
  Finder(MachineValueTable &Machine, MachineValueMap &Values,
         TrackedModule &Sources, const OptimizedFunction &Original,
         Remarks &Notes)
      : Target(Machine, Values), Frames(Sources, Original, Target),
        Function(Machine.code()), Original(Original), Notes(Notes) {}

  SourceValues run(TrackedModule &Sources);

private:
  struct Visible {
    const SourceVariable *Variable;
    /// An index into Result.
    unsigned Index;
  };

  void visitFrames(const SourcePosition &S, const SourcePosition *Last,
                   Position At);
  ArrayRef<Visible> visibleIn(const Frame &F, const DILocalScope *Scope);
  void visit(Frame &F, const DILocalScope *Scope, ArrayRef<unsigned> Steps,
             Position At);

  MachineRuntime Target;
  SymbolResolver Frames;
  const Code &Function;
  const OptimizedFunction &Original;
  Remarks &Notes;
  SourceValues All;
  Timelines &Result = All.Variables;
  std::optional<MemoryTimelines> Memory;
  DenseMap<std::pair<const Frame *, const DILocalScope *>,
           SmallVector<Visible, 2>>
      Scopes;
  uint64_t Work = 0;
};

} // namespace

/// The optimizer may delete a store whose only reader it has deleted. This says
/// whether \p Address is in memory that others could read, so that it has not.
bool MachineRuntime::isSharedMemory(Term Address) const {
  return Address && all_of(Sum(Address).Addends, [&](const Sum::Addend &A) {
           if (A.Atom->is(Op::Symbol)) {
             const auto *Global =
                 dyn_cast<GlobalVariable>(A.Atom->pointer<GlobalValue>());
             return Global &&
                    (Global->isConstant() || !Global->hasLocalLinkage());
           }
           return A.Factor != 1 || !(A.Atom->is(Op::Frame) ||
                                     hasOrigin(A.Atom, Origin::AlignedStack) ||
                                     hasOrigin(A.Atom, Origin::Result));
         });
}

Term MachineRuntime::loadOnEntry(Term Address, unsigned Width) {
  if (!isSharedMemory(Address))
    return nullptr;
  // Callers in this module need not have stored what nothing here still reads.
  const Function &F = Machine.code().function().getFunction();
  const Argument *Base = nullptr;
  for (const Sum::Addend &A : Sum(Address).Addends)
    if (const Argument *Own = Values.argumentAt(A.Atom);
        Own && Own->getType()->isPointerTy())
      Base = Own;
  MemoryEffects Effects = F.getMemoryEffects();
  if (!F.use_empty() &&
      (Base ? Base->hasAttribute(Attribute::ReadNone) ||
                  Base->hasAttribute(Attribute::WriteOnly) ||
                  Base->hasAttribute(Attribute::Initializes) ||
                  !isRefSet(Effects.getModRef(IRMemLocation::ArgMem))
            : !isRefSet(Effects.getModRef(IRMemLocation::Other))))
    return nullptr;
  return Machine.memory().load(
      Machine.contentOnEntry(Machine.places().memory(), 0), Address, Width);
}

Term MachineRuntime::loadAtCall(Term Address, unsigned Width) {
  Term Callee = Machine.addressUsedBy(Instruction);
  const auto *Named = Callee && Callee->is(Op::Symbol)
                          ? dyn_cast<Function>(Callee->pointer<GlobalValue>())
                          : nullptr;
  const Function &F = Machine.code().function().getFunction();
  if (!isSharedMemory(Address) || !Named || !Named->isDeclaration() ||
      Named->getMemoryEffects() != MemoryEffects::unknown() ||
      any_of(F.args(), [](const Argument &A) { return A.hasNoAliasAttr(); }))
    return nullptr;
  return Machine.memory().load(
      Machine.stayAt(Machine.places().memory(), before(Instruction))->Content,
      Address, Width);
}

ArrayRef<Finder::Visible> Finder::visibleIn(const Frame &F,
                                            const DILocalScope *Scope) {
  auto [It, IsNew] = Scopes.try_emplace({&F, Scope});
  if (!IsNew)
    return It->second;
  const FunctionModel &Model = F.Known->Model;
  Work += Model.Variables.size() / 4;
  for (const SourceVariable &V : Model.Variables) {
    if (!isWithin(Scope, V.Node->getScope()))
      continue;
    auto [Entry, IsFirst] = Result.try_emplace({V.Node, F.InlinedAt});
    for (unsigned Slice = V.FirstSlice; IsFirst && Slice < V.EndSlice; ++Slice)
      Entry->second.push_back(
          {Model.Slices[Slice].Offset - V.Base, Model.Slices[Slice].Width});
    It->second.push_back({&V, static_cast<unsigned>(Entry - Result.begin())});
  }
  return It->second;
}

/// The term of \p Slice if it is the same at all of \p Points or, with none, at
/// every point after it has been assigned.
static Term agreedValue(const FunctionModel &Model, unsigned Slice,
                        ArrayRef<Point> Points) {
  Term Agreed = nullptr;
  auto Agrees = [&](Term Value) {
    return Value && (!Agreed || Agreed == Value) && (Agreed = Value);
  };
  if (!Points.empty())
    return all_of(Points,
                  [&](Point At) { return Agrees(Model.valueAt(Slice, At)); })
               ? Agreed
               : nullptr;
  return all_of(Model.Slices[Slice].Values.assignments(),
                [&](const Assignment &A) {
                  return Model.isUndefined(A.Value) ||
                         Agrees(Model.definitionOf(A.Value));
                })
             ? Agreed
             : nullptr;
}

void Finder::visit(Frame &F, const DILocalScope *Scope,
                   ArrayRef<unsigned> Steps, Position At) {
  const FunctionModel &Model = F.Known->Model;
  if (Memory)
    Memory->visitVariables(F, Scope, At);
  SmallVector<Point, 2> Points;
  for (unsigned Step : Steps)
    Points.push_back(Model.Flow.pointOf(Step));
  for (auto [V, Index] : visibleIn(F, Scope)) {
    for (auto [Slice, Line] :
         zip(seq(V->FirstSlice, V->EndSlice), Result.begin()[Index].second)) {
      Work += 1 + Points.size();
      Term Meant = agreedValue(Model, Slice, Points);
      ResolvedValue Value = Frames.bind(F, Meant);
      bool IsRecorded =
          Meant && Meant->is(Op::Anchor) &&
          Model.getSymbol(Meant).Marker == V->Node &&
          (Model.getSymbol(Meant).IsPointer || !F.InlinedAt) &&
          Model.Flow.block(Model.getSymbol(Meant).At.Block).Loop == None;
      if (Memory && Memory->redirectPointer(F, *V->Node, Line, Meant, Value))
        IsRecorded = false;
      StringRef Reason;
      if (!Value.First && Notes.isEnabled())
        Reason = Notes.keep(Frames.explain(F, Meant));
      Line.append({At, Value, IsRecorded, Reason});
    }
  }
}

/// One of \p Steps that stands for them all as far as loops go, or None. It is
/// in no loop that lacks one of the others.
static unsigned representative(const Frame &F, ArrayRef<unsigned> Steps) {
  if (Steps.empty())
    return None;
  const Graph &Flow = F.Known->Model.Flow;
  unsigned Loop = Flow.block(Flow.pointOf(Steps[0]).Block).Loop;
  return Loop == None || all_of(Steps,
                                [&](unsigned Step) {
                                  return Flow.loopContains(
                                      Loop, Flow.pointOf(Step).Block);
                                })
             ? Steps[0]
             : None;
}

/// Adds what the source passes for the dropped parameters of \p Call's callee.
static void bindDropped(const MachineInstr &Call, unsigned Index,
                        const SourcePosition &S, TrackedModule &Sources,
                        SymbolResolver &Frames, DroppedArguments &Out) {
  const Function *Callee = calleeOf(Call);
  ModuleModel::Entry *Known =
      Callee ? Sources.getModel(Callee->getSubprogram()) : nullptr;
  if (!Known || !S.In->Known || S.Steps.size() != 1)
    return;
  const SourceCall *Meant = S.In->Known->Model.callAt(S.Steps[0]);
  if (!Meant || !Meant->IsDefinedHere ||
      !isSameFunction(Meant->Callee, Callee->getSubprogram()))
    return;
  for (unsigned Parameter : Known->DroppedParameters)
    if (Parameter < Meant->Arguments.size())
      Out[Index].emplace_back(Parameter,
                              Frames.bind(*S.In, Meant->Arguments[Parameter]));
}

/// Visits the frames at \p S, unless they are as at \p Last, which may be null.
void Finder::visitFrames(const SourcePosition &S, const SourcePosition *Last,
                         Position At) {
  bool IsSameFrame = Last && Last->In == S.In;
  if (S.In->Known && !(IsSameFrame && Last->Steps == S.Steps &&
                       Last->Location->getScope() == S.Location->getScope()))
    visit(*S.In, S.Location->getScope(), S.Steps, At);
  for (Frame *F = S.In; !IsSameFrame && F->Caller; F = F->Caller)
    if (F->Caller->Known)
      visit(*F->Caller, F->InlinedAt->getScope(), F->Calls, At);
}

SourceValues Finder::run(TrackedModule &Sources) {
  std::vector<SourcePosition> Sites =
      findSourcePositions(Function, Original, Frames);
  All.StockStops = findStockStops(Function);
  All.Stops = addStops(Function, All.StockStops, Sites);
  All.CopiedStops = findCopiedStops(Function, All.StockStops, All.Stops, Sites);
  const llvm::Function &Own = Function.function().getFunction();
  if (ModuleModel::Entry *Root = Sources.getModel(Own.getSubprogram());
      Root && Original.hasStackObjects())
    Memory.emplace(Function, Original, Sources, *Root, Frames, Target, All);
  uint64_t Limit = BaseWork + (WorkPerInstruction * Sites.size());
  for (auto [Index, S] : enumerate(Sites)) {
    bool IsCall = Function.instructions()[Index]->isCall();
    if (Work + Frames.work() + (Memory ? Memory->getWork() / 4 : 0) > Limit) {
      for (auto &Entry : Result)
        for (Timeline &Line : Entry.second)
          Line.Spans.push_back(
              {before(Index), {}, false, "the function is too large"});
      break;
    }
    Target.Instruction = Index;
    bool HasMoved = Frames.moveTo(*S.In, representative(*S.In, S.Steps),
                                  S.InOptimized, IsCall);
    if (Memory)
      HasMoved |= Memory->moveTo(S, Index);
    if (IsCall)
      bindDropped(*Function.instructions()[Index], Index, S, Sources, Frames,
                  All.Dropped);
    visitFrames(S, Index && !HasMoved ? &Sites[Index - 1] : nullptr,
                before(Index));
    if (Memory)
      Memory->visitTemporaries(before(Index), HasMoved);
  }
  return std::move(All);
}

SourceValues findSourceValues(MachineValueTable &Machine,
                              MachineValueMap &Values, TrackedModule &Sources,
                              const OptimizedFunction &Original,
                              Remarks &Notes) {
  return Finder(Machine, Values, Sources, Original, Notes).run(Sources);
}

} // namespace salvor
