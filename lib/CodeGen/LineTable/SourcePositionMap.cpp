//===- SourcePositionMap.cpp - Where in the source each instruction is ----===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An instruction's location names its step, wherever the optimizer has put it.
// A breakpoint on a line is expected to show the state before that line, so the
// first instruction of a line stands for the line's start. A call always stands
// for itself, because that is what a backtrace shows.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/LineTable/SourcePositionMap.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace salvor {

/// A call that may be more steps than this is taken to be any.
constexpr unsigned MaxSteps = 48;

unsigned startOfLine(const FunctionModel &Model, unsigned Step) {
  unsigned Line = Model.Locations[Step]->getLine();
  unsigned Begin = Model.Flow.block(Model.Flow.pointOf(Step).Block).Begin;
  for (unsigned Earlier = Step; Earlier-- > Begin;) {
    const DILocation *At = Model.Locations[Earlier];
    if (At && At->getLine() != Line)
      break;
    if (At)
      Step = Earlier;
  }
  return Step;
}

/// Keeps the steps that pass \p Test, unless none does.
static void prefer(SmallVectorImpl<unsigned> &Steps,
                   function_ref<bool(unsigned)> Test) {
  if (any_of(Steps, Test))
    erase_if(Steps, [&](unsigned Step) { return !Test(Step); });
}

static SmallVector<unsigned, 1> stepsOfCall(const FunctionModel &Model,
                                            const MachineInstr &MI) {
  const DILocation &At = *MI.getDebugLoc();
  const Function *Callee = calleeOf(MI);
  auto Matches = [&](const SourceCall &Call) {
    return Callee && isSameFunction(Call.Callee, Callee->getSubprogram());
  };
  SmallVector<unsigned, 1> Steps(Model.stepsAt(At));
  // Calls that were merged are left with the line and scope that they share.
  // Some of them may have come from inlined functions.
  if (Steps.empty() || !At.getColumn())
    for (const SourceCall &Call : Model.Calls)
      if (const DILocation *Own = Model.Locations[Call.Step];
          Own &&
          (Matches(Call) || Call.IsDefinedHere || !Call.Callee || !Callee) &&
          (!At.getLine() || Own->getLine() == At.getLine()) &&
          isWithin(Own->getScope(), At.getScope()))
        Steps.push_back(Call.Step);
  if (!At.getLine() || !At.getColumn())
    return Steps.size() <= MaxSteps ? Steps : SmallVector<unsigned, 1>();
  prefer(Steps, [&](unsigned Step) { return Model.callAt(Step); });
  prefer(Steps, [&](unsigned Step) {
    return Model.callAt(Step) && Matches(*Model.callAt(Step));
  });
  return Steps;
}

static SmallVector<unsigned, 1> stepsOfOther(const FunctionModel &Model,
                                             const MachineInstr &MI,
                                             bool StartsLine) {
  const DILocation &At = *MI.getDebugLoc();
  const Graph &Flow = Model.Flow;
  SmallVector<unsigned, 1> Steps(Model.stepsAt(At));
  if (Steps.size() > 1 && MI.isConditionalBranch())
    prefer(Steps, [&](unsigned Step) {
      const Graph::Block &B = Flow.block(Flow.pointOf(Step).Block);
      return Step + 1 == B.End && B.Successors.size() > 1;
    });
  if (Steps.size() > 1 && At.getAtomGroup() && !StartsLine)
    prefer(Steps, [&](unsigned Step) {
      return Model.Locations[Step]->getAtomGroup() == At.getAtomGroup();
    });
  // All of a macro has one location, so apart from its loops it counts as one
  // statement.
  SmallVector<unsigned, 1> Firsts;
  for (unsigned Step : Steps) {
    Point Own = Flow.pointOf(Step);
    bool Follows = any_of(Firsts, [&](unsigned Earlier) {
      Point First = Flow.pointOf(Earlier);
      return (StartsLine || Step == Earlier + 1) &&
             Flow.dominates(First, Own) &&
             Flow.block(First.Block).Loop == Flow.block(Own.Block).Loop;
    });
    if (!Follows)
      Firsts.push_back(StartsLine ? startOfLine(Model, Step) : Step);
    if (Firsts.size() > MaxSteps)
      return {};
  }
  return Firsts;
}

/// A branch that was made of two has the location of the second, but is also
/// reached if the first leaves. Its conditions still say where they are from.
static void addFoldedBranch(SourcePosition &S, const MachineInstr &MI) {
  using namespace PatternMatch;
  const BasicBlock *Origin = MI.getParent()->getBasicBlock();
  const auto *Branch =
      Origin ? dyn_cast<BranchInst>(Origin->getTerminator()) : nullptr;
  if (S.Steps.empty() || !Branch || !Branch->isConditional())
    return;
  // A branch without a location has been lent one.
  if (!Branch->getDebugLoc())
    S.Steps.clear();
  if (Branch->getDebugLoc() != MI.getDebugLoc())
    return;
  const FunctionModel &Model = S.In->Known->Model;
  Point Own = Model.Flow.pointOf(S.Steps[0]);
  SmallVector<const Value *, 4> Conditions{Branch->getCondition()};
  for (unsigned Next = 0; Next < std::min<size_t>(Conditions.size(), MaxSteps);
       ++Next) {
    const auto *Test = dyn_cast<Instruction>(Conditions[Next]);
    const DILocation *At = Test ? Test->getDebugLoc().get() : nullptr;
    if (const Value *A = nullptr, *B = nullptr;
        Test && match(Test, m_LogicalOp(m_Value(A), m_Value(B))))
      Conditions.append({A, B});
    else if (At && Test->getParent() == Origin &&
             At->getInlinedAt() == S.In->InlinedAt &&
             At->getLine() != MI.getDebugLoc().getLine())
      for (unsigned Step : Model.stepsAt(*At).take_front())
        if (Point There = Model.Flow.pointOf(Step);
            There.Block != Own.Block &&
            Model.Flow.block(There.Block).Successors.size() > 1)
          S.Steps.push_back(Step);
  }
}

/// A macro with a loop has steps in and before that. An instruction that is in
/// no more loops than the first step is taken to be that one.
static void leaveLoops(SourcePosition &S, const OptimizedFunction &Original) {
  std::optional<Point> Where = Original.pointOf(S.InOptimized);
  if (S.Steps.size() < 2 || !Where)
    return;
  const FunctionModel &Model = S.In->Known->Model;
  Point First = Model.Flow.pointOf(S.Steps[0]);
  unsigned Header = Original.flow().block(Where->Block).Loop;
  if (Header != None) {
    const OptimizedFunction::Loop &L = Original.loopAt(Header);
    bool IsOwn = L.Model == &Model && L.InlinedAt == S.In->InlinedAt;
    if (IsOwn ? !Model.Flow.loopContains(L.SourceHeader, First.Block)
              : !L.Model && Model.Flow.block(First.Block).Loop == None)
      return;
  }
  if (all_of(drop_begin(S.Steps), [&](unsigned Step) {
        Point Own = Model.Flow.pointOf(Step);
        return Model.Flow.dominates(First, Own) &&
               Model.Flow.block(Own.Block).Loop !=
                   Model.Flow.block(First.Block).Loop;
      }))
    S.Steps.truncate(1);
}

bool isSameLine(const DILocation *A, const DILocation *B) {
  return A && A->getLine() == B->getLine() &&
         A->getInlinedAt() == B->getInlinedAt();
}

/// Gives the instructions of a block that have no step that of a neighbour.
static void fillGaps(MutableArrayRef<SourcePosition> Sites,
                     ArrayRef<const MachineInstr *> Instructions) {
  auto Fill = [&](auto &&Range) {
    const SourcePosition *Last = nullptr;
    for (auto [S, MI] : Range) {
      if (Last && !S.Location) {
        S = *Last;
      } else if (Last && S.Steps.empty() && S.In == Last->In && !MI->isCall()) {
        S.Steps = Last->Steps;
        S.InOptimized = Last->InOptimized;
      }
      if (S.Location)
        Last = &S;
    }
  };
  Fill(zip(Sites, Instructions));
  Fill(zip(reverse(Sites), reverse(Instructions)));
}

std::vector<SourcePosition>
findSourcePositions(const Code &Function, const OptimizedFunction &Original,
                    SymbolResolver &Frames) {
  ArrayRef<const MachineInstr *> Instructions = Function.instructions();
  std::vector<SourcePosition> Sites(Instructions.size());
  DISubprogram *Own = Function.function().getFunction().getSubprogram();
  Frame &Outermost = Frames.frameOf(Own, nullptr);
  SourcePosition Entry{Original.entry(), &Outermost, {}, Original.entry()};
  if (Outermost.Known)
    Entry.Steps = {Outermost.Known->Model.FirstStatement};

  for (const Graph::Block &B : Function.blocks()) {
    const DILocation *Previous = nullptr;
    for (unsigned Index : seq(B.Begin, B.End)) {
      const MachineInstr &MI = *Instructions[Index];
      const DILocation *At = MI.getDebugLoc();
      SourcePosition &S = Sites[Index];
      if (!At) {
        S = Index ? SourcePosition() : Entry;
        continue;
      }
      if (At == Previous && !MI.isCall() && !MI.isBranch() &&
          Index > B.Begin + 1 &&
          Instructions[Index - 2]->getDebugLoc() == MI.getDebugLoc() &&
          Sites[Index - 1].Location && !Instructions[Index - 1]->isCall()) {
        S = Sites[Index - 1];
        continue;
      }
      S = {At,
           &Frames.frameOf(At->getScope()->getSubprogram(), At->getInlinedAt()),
           {},
           At};
      if (S.In->Known && MI.isCall())
        S.Steps = stepsOfCall(S.In->Known->Model, MI);
      else if (S.In->Known)
        S.Steps =
            stepsOfOther(S.In->Known->Model, MI, !isSameLine(Previous, At));
      if (!MI.isCall() && !isSameLine(Previous, At))
        leaveLoops(S, Original);
      if (MI.isConditionalBranch() && !MI.isCall())
        addFoldedBranch(S, MI);
      if (At->getLine() && !MI.getFlag(MachineInstr::FrameSetup))
        Previous = At;
    }
    fillGaps(MutableArrayRef(Sites).slice(B.Begin, B.End - B.Begin),
             Instructions.slice(B.Begin, B.End - B.Begin));
  }
  // A debugger also comes to these when their statement does not run.
  for (auto [S, MI] : zip(Sites, Instructions))
    if (!MI->isCall() && isConditional(*MI))
      S.Steps.clear();
  // A block without locations lies in the scopes of the code around it.
  for (unsigned Index : seq<unsigned>(1, Sites.size()))
    if (!Sites[Index].Location)
      Sites[Index] = {Sites[Index - 1].Location, Sites[Index - 1].In};
  return Sites;
}

} // namespace salvor
