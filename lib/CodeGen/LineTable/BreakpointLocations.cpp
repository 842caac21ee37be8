//===- BreakpointLocations.cpp --------------------------------------------===//
//
// Part of Salvor, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A statement that left no instruction runs exactly when its neighbours in a
// straight line of the source do. It is given an address next to theirs:
//
//   10  n = 0;          mov rbx, rdi     line 10, with n as it was before
//   11  p = s;          (nothing)        shares with line 12
//   12  f(p, n);        call f
//
// The best address is an instruction that no stop uses and that cannot fault,
// so that no backtrace changes. Failing that, the statement shares the address
// of the next stop, but only if no variable would have to be hidden for it.
// Lines are added only in rising order, so stepping gains no backward jump.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/LineTable/BreakpointLocations.h"

using namespace llvm;

namespace salvor {

/// How many steps are searched from one stop.
constexpr unsigned MaxDistance = 400;

namespace {

/// The start of a run of one line.
struct Statement {
  Frame *In;
  unsigned Step;
  unsigned Line;
  const DILocation *At;
};

class StopFinder {
public:
  StopFinder(const Code &Function, const BitVector &Stock,
             MutableArrayRef<SourcePosition> Sites)
      : Function(Function), Instructions(Function.instructions()), Stock(Stock),
        Taken(Stock), Sites(Sites) {}

  std::vector<AddedStop> run();

private:
  bool hasStop(const Frame &F, unsigned Line) const {
    return Lines.contains({&F, Line});
  }
  bool collectBefore(Frame &F, unsigned Step,
                     SmallVectorImpl<Statement> &Out) const;
  SmallVector<Statement, 4> collectAfter(Frame &F, unsigned Step) const;
  const SourcePosition *stopBefore(unsigned Index) const;
  bool isFree(unsigned Index) const;
  bool suits(const Statement &S, unsigned Index) const;
  void take(const Statement &S, unsigned Index, const SourcePosition &Witness);
  void addBefore(unsigned Witness, unsigned Begin,
                 const SourcePosition *Previous);
  void addAfter(unsigned Witness, unsigned End);
  void add(const Statement &S, unsigned Index) {
    Result.push_back({Index, S.Line, S.At->getFile(), S.Step, S.In->InlinedAt});
  }

  const Code &Function;
  ArrayRef<const MachineInstr *> Instructions;
  const BitVector &Stock;
  BitVector Taken;
  MutableArrayRef<SourcePosition> Sites;
  DenseSet<std::pair<const Frame *, unsigned>> Lines;
  std::vector<AddedStop> Result;
};

} // namespace

/// The block that control comes from or goes to whenever it runs \p Block.
static unsigned straightOn(const Graph &Flow, unsigned Block, bool Forwards) {
  const Graph::Block &B = Flow.block(Block);
  ArrayRef<unsigned> Next = Forwards ? B.Successors : B.Predecessors;
  if (Next.size() != 1)
    return None;
  const Graph::Block &Other = Flow.block(Next[0]);
  return (Forwards ? Other.Predecessors : Other.Successors).size() == 1
             ? Next[0]
             : None;
}

/// Whether \p Step is a call that is still made, and so may not return.
static bool isBarrier(const FunctionModel &Model, unsigned Step) {
  const SourceCall *Call = Model.callAt(Step);
  return Call && !Call->IsDefinedHere && Model.Writes[Step];
}

/// Adds the statements without a stop that lead straight to \p Step, the latest
/// first. Returns whether they go back to the entry of the function.
bool StopFinder::collectBefore(Frame &F, unsigned Step,
                               SmallVectorImpl<Statement> &Out) const {
  const FunctionModel &Model = F.Known->Model;
  unsigned Block = Model.Flow.pointOf(Step).Block;
  unsigned Own = Model.Locations[Step] ? Model.Locations[Step]->getLine() : 0;
  unsigned Line = Own;
  size_t First = Out.size();
  if (Own && !hasStop(F, Own))
    Out.push_back({&F, Step, Own, Model.Locations[Step]});
  for (unsigned Distance = 0; Distance < MaxDistance; ++Distance) {
    if (Step == Model.Flow.block(Block).Begin) {
      if (Block == 0)
        break;
      if ((Block = straightOn(Model.Flow, Block, false)) == None)
        return false;
      Step = Model.Flow.block(Block).End;
    }
    const DILocation *At = Model.Locations[--Step];
    if (isBarrier(Model, Step))
      return false;
    if (!At)
      continue;
    bool IsNew = At->getLine() < Line;
    if (IsNew && hasStop(F, At->getLine()))
      return false;
    if (IsNew)
      Out.push_back({&F, Step, Line = At->getLine(), At});
    else if (At->getLine() == Line && Out.size() > First &&
             Out.back().Line == Line)
      Out.back().Step = Step;
  }
  if (Step)
    return false;
  unsigned Opening = F.Subprogram->getScopeLine();
  if (Opening && Opening < Line && !hasStop(F, Opening))
    Out.push_back({&F, Model.FirstStatement, Opening,
                   DILocation::get(F.Subprogram->getContext(), Opening, 0,
                                   const_cast<DISubprogram *>(F.Subprogram))});
  return true;
}

/// The statements without a stop that follow straight on \p Step and end its
/// way, as far as they need nothing that was not known at \p Step.
SmallVector<Statement, 4> StopFinder::collectAfter(Frame &F,
                                                   unsigned Step) const {
  const FunctionModel &Model = F.Known->Model;
  unsigned Block = Model.Flow.pointOf(Step).Block;
  unsigned Own = Model.Locations[Step]->getLine();
  unsigned Line = Own;
  bool IsKnown = true;
  SmallVector<Statement, 4> Out;
  for (unsigned Distance = 0; Distance < MaxDistance; ++Distance) {
    if (++Step == Model.Flow.block(Block).End) {
      if ((Block = straightOn(Model.Flow, Block, true)) == None)
        break;
      Step = Model.Flow.block(Block).Begin;
    }
    const DILocation *At = Model.Locations[Step];
    if (At && At->getLine() > Line && hasStop(F, At->getLine()))
      return {};
    if (At && At->getLine() > Line && IsKnown)
      Out.push_back({&F, Step, Line = At->getLine(), At});
    IsKnown &= !Model.callAt(Step) && (Line == Own || !Model.Writes[Step]) &&
               (Model.Flow.block(Block).Loop == None || !Model.Reads[Step]);
  }
  return Out;
}

/// The stop from which `next` comes to \p Index, if there is only one way.
const SourcePosition *StopFinder::stopBefore(unsigned Index) const {
  unsigned Block = Function.blockOf(Index);
  for (unsigned Distance = 0; Distance < MaxDistance; ++Distance) {
    const Graph::Block &B = Function.block(Block);
    if (Index > B.Begin) {
      if (Stock[--Index])
        return &Sites[Index];
    } else if (B.Predecessors.size() == 1) {
      Index = Function.block(Block = B.Predecessors[0]).End;
    } else {
      break;
    }
  }
  return nullptr;
}

bool StopFinder::isFree(unsigned Index) const {
  const MachineInstr &MI = *Instructions[Index];
  auto IsInFrame = [](const MachineMemOperand *Access) {
    return Access->getPseudoValue();
  };
  return !Taken[Index] && !MI.isCall() && !MI.isInlineAsm() &&
         !MI.isMetaInstruction() && !isConditional(MI) &&
         !MI.hasUnmodeledSideEffects() &&
         !MI.getFlag(MachineInstr::FrameSetup) &&
         (!MI.mayLoadOrStore() ||
          (!MI.memoperands_empty() && all_of(MI.memoperands(), IsInFrame)));
}

/// Whether a stop at \p Index would be in the scope of \p S.
bool StopFinder::suits(const Statement &S, unsigned Index) const {
  const SourcePosition &Own = Sites[Index];
  // An instruction without a location is in the scope of the one before it.
  unsigned Located = Index;
  unsigned Begin = Function.block(Function.blockOf(Index)).Begin;
  while (Located > Begin && !Instructions[Located]->getDebugLoc())
    --Located;
  if (S.In->InlinedAt && !Instructions[Located]->getDebugLoc())
    return false;
  return Own.In == S.In && isWithin(Own.Location->getScope(), S.At->getScope());
}

void StopFinder::take(const Statement &S, unsigned Index,
                      const SourcePosition &Witness) {
  Taken.set(Index);
  Sites[Index].Steps = {S.Step};
  Sites[Index].InOptimized = Witness.InOptimized;
  add(S, Index);
}

/// Whether a stop at \p Index of a debugger that is at \p Other shows all the
/// variables of \p S as they are at \p S.
static bool agrees(const Statement &S, const SourcePosition &Other) {
  const DILocalScope *Scope = Other.Location->getScope();
  ArrayRef<unsigned> Steps = Other.Steps;
  for (const Frame *F = Other.In; F != S.In; F = F->Caller) {
    if (!F->Caller)
      return false;
    Scope = F->InlinedAt->getScope();
    Steps = F->Calls;
  }
  const FunctionModel &Model = S.In->Known->Model;
  if (Steps.size() != 1 ||
      (S.Step < Steps[0] && Model.Writes.find_first_in(S.Step, Steps[0]) >= 0))
    return false;
  Point Own = Model.Flow.pointOf(S.Step);
  Point Shown = Model.Flow.pointOf(Steps[0]);
  return all_of(Model.Variables, [&](const SourceVariable &V) {
    return !isWithin(S.At->getScope(), V.Node->getScope()) ||
           all_of(seq(V.FirstSlice, V.EndSlice), [&](unsigned Slice) {
             Term Value = Model.valueAt(Slice, Own);
             return !Value || Model.isUndefined(Value) ||
                    (Value == Model.valueAt(Slice, Shown) &&
                     isWithin(Scope, V.Node->getScope()));
           });
  });
}

void StopFinder::addBefore(unsigned Witness, unsigned Begin,
                           const SourcePosition *Previous) {
  const SourcePosition Own = Sites[Witness];
  SmallVector<Statement, 8> Wanted;
  unsigned Step = Own.Steps[0];
  for (Frame *F = Own.In;
       collectBefore(*F, Step, Wanted) && F->Calls.size() == 1; F = F->Caller)
    Step = F->Calls[0];

  unsigned Cursor = Witness;
  for (const Statement &S : Wanted) {
    if (Previous && Previous->In == S.In &&
        Previous->Location->getLine() > S.Line &&
        Previous->Location->getLine() <= Own.Location->getLine())
      continue;
    unsigned Index = Cursor + !Taken[Cursor];
    while (Index > Begin && !(isFree(Index - 1) && suits(S, Index - 1)))
      --Index;
    if (Index > Begin) {
      take(S, Cursor = Index - 1, Own);
      continue;
    }
    // gdb shows the first instruction of an inlined call as the caller's.
    Index = Cursor;
    while (Sites[Index].In != S.In && Index > Begin &&
           Sites[Index - 1].In == Sites[Index].In)
      --Index;
    // Of two files' stops at one address, gdb keeps only the last.
    if (!isFree(Index) && (!Taken[Index = Cursor] ||
                           Sites[Index].Location->getFile() != S.At->getFile()))
      continue;
    if (!agrees(S, Sites[Index]))
      continue;
    Taken.set(Cursor = Index);
    add(S, Index);
  }
}

void StopFinder::addAfter(unsigned Witness, unsigned End) {
  const SourcePosition Own = Sites[Witness];
  SmallVector<Statement, 4> Wanted = collectAfter(*Own.In, Own.Steps[0]);
  // The line of the witness is over only after its last effect.
  unsigned Cursor = End;
  while (Cursor > Witness + 1 && !Instructions[Cursor - 1]->isCall() &&
         !Instructions[Cursor - 1]->mayStore())
    --Cursor;
  bool HasTaken = false;
  for (const Statement &S : Wanted) {
    unsigned Index = Cursor;
    while (Index < End && !(isFree(Index) && suits(S, Index)) &&
           !Instructions[Index]->isTerminator())
      ++Index;
    if (Index < End && isFree(Index) && suits(S, Index)) {
      take(S, Cursor = Index, Own);
      HasTaken = true;
    } else if (HasTaken && agrees(S, Sites[Cursor])) {
      add(S, Cursor);
    }
  }
}

std::vector<AddedStop> StopFinder::run() {
  for (unsigned Index : Stock.set_bits())
    Lines.insert(
        {Sites[Index].In, Instructions[Index]->getDebugLoc().getLine()});
  // LLVM starts a function that has a prologue at its opening line.
  if (!Sites.empty() && !Stock[0])
    Lines.insert({Sites[0].In, Sites[0].In->Subprogram->getScopeLine()});
  auto IsWitness = [&](unsigned Index) {
    const MachineInstr &MI = *Instructions[Index];
    const SourcePosition &S = Sites[Index];
    return (Stock[Index] || MI.isCall() || MI.isBranch()) &&
           !isConditional(MI) && S.Steps.size() == 1 &&
           S.Location == MI.getDebugLoc() && S.Location->getLine() &&
           S.In->Known->Model.Locations[S.Steps[0]];
  };

  int PrologueEnd = Stock.find_first();
  for (const Graph::Block &B : Function.blocks()) {
    unsigned Last = None;
    unsigned Begin = std::max<int>(B.Begin, PrologueEnd);
    SmallDenseSet<std::pair<const Frame *, unsigned>, 8> Seen;
    for (unsigned Index : seq(B.Begin, B.End)) {
      if (IsWitness(Index) && Index >= Begin) {
        const SourcePosition &S = Sites[Index];
        // Each run of a line is a witness once, unless the run is repeated.
        unsigned Start = startOfLine(S.In->Known->Model, S.Steps[0]);
        bool IsRepeated =
            Stock[Index] && Last != None && Sites[Last].In == S.In &&
            Sites[Last].Steps[0] > S.Steps[0] && Start == S.Steps[0];
        if (Seen.insert({S.In, Start}).second || IsRepeated)
          addBefore(Index, Begin, stopBefore(Index));
        if (!Instructions[Index]->isBranch() || Stock[Index])
          Last = Index;
      }
      if (Taken[Index] || Instructions[Index]->isCall() ||
          Instructions[Index]->isTerminator())
        Begin = std::max(Begin, Index + 1);
    }
    if (Last != None && !Instructions[Last]->isTerminator())
      addAfter(Last, B.End);
  }
  // At one address, the earlier statements were found later.
  for (auto [Order, Stop] : enumerate(Result))
    Stop.Order = Order;
  sort(Result, [](const AddedStop &A, const AddedStop &B) {
    return std::pair(A.Instruction, B.Order) <
           std::pair(B.Instruction, A.Order);
  });
  return std::move(Result);
}

std::vector<AddedStop> addStops(const Code &Function, BitVector &Stock,
                                MutableArrayRef<SourcePosition> Sites) {
  removeFalseStops(Function, Sites, Stock);
  return StopFinder(Function, Stock, Sites).run();
}

} // namespace salvor
